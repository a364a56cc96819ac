// parse_json FILE...: parses each with simdjson on all cores, and does nothing with it.

#include <simdjson.h>

#include <atomic>
#include <thread>
#include <vector>

int main(int count, char** files) {
  std::atomic<int> next = 1;
  std::atomic<int> status = 0;
  std::vector<std::thread> threads(std::thread::hardware_concurrency());
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      simdjson::dom::parser parser;
      for (int file = next++; file < count; file = next++) {
        if (parser.load(files[file]).error() != simdjson::SUCCESS) status = 1;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return status;
}
