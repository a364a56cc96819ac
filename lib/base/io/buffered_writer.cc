#include "base/io/buffered_writer.h"

namespace perfkit {

void BufferedWriter::Drain() {
  if (status_.ok() && used_ > 0) status_ = sink_->Write({buffer_.data(), used_});
  used_ = 0;
}

void BufferedWriter::AppendPastEnd(std::string_view bytes) {
  Drain();
  if (bytes.size() <= buffer_.size()) {
    std::memcpy(buffer_.data(), bytes.data(), bytes.size());
    used_ = bytes.size();
  } else if (status_.ok()) {
    status_ = sink_->Write(bytes);
  }
}

}  // namespace perfkit
