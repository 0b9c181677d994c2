#pragma once

#include <array>
#include <memory>

namespace gesso {

/// Hands out shared objects, reusing recent ones that nobody holds any more, so that a frame which makes and drops
/// the same few things as the last allocates nothing. A reused object keeps its old contents.
template <typename T, std::size_t Count>
class Recycler {
 public:
  std::shared_ptr<T> take() {
    for (std::shared_ptr<T>& object : recent_) {
      if (!object) object = std::make_shared<T>();
      if (object.use_count() > 1) continue;
      return object;
    }
    next_ = (next_ + 1) % Count;
    return recent_[next_] = std::make_shared<T>();
  }

 private:
  std::array<std::shared_ptr<T>, Count> recent_;
  std::size_t next_ = 0;
};

}  // namespace gesso
