// ThreadSanitizer does not see fences, so it misses the acquire fence that follows a reference
// count's last decrement. This tells it of that one fence, and nothing needs to be suppressed.
#include <stdint.h>

uint64_t __real___tsan_atomic64_fetch_sub(uint64_t *count, uint64_t amount, int order);
void __tsan_acquire(void *address);

uint64_t __wrap___tsan_atomic64_fetch_sub(uint64_t *count, uint64_t amount, int order) {
    uint64_t before = __real___tsan_atomic64_fetch_sub(count, amount, order);
    if (before == 1) __tsan_acquire(count);
    return before;
}
