// simulate HEADER: writes how often it rains after rain and after sun, in many simulated days.
#include <cstdint>
#include <cstdio>

int main(int count, char** arguments) {
  uint64_t dice = 1;
  uint64_t days[2] = {};
  uint64_t rainy_after[2] = {};
  bool rains = false;
  for (int day = 0; day < 1'500'000'000; ++day) {
    dice = (dice * 6364136223846793005U) + 1442695040888963407U;
    const bool rained = rains;
    rains = (dice >> 33) % 100 < (rained ? 60 : 20);
    ++days[rained];
    rainy_after[rained] += rains ? 1 : 0;
  }
  std::FILE* header = count == 2 ? std::fopen(arguments[1], "w") : nullptr;
  if (header == nullptr) return 1;
  std::fprintf(header, "constexpr int kRainAfterSun = %d;\nconstexpr int kRainAfterRain = %d;\n",
               static_cast<int>(100 * rainy_after[0] / days[0]),
               static_cast<int>(100 * rainy_after[1] / days[1]));
  return std::fclose(header);
}
