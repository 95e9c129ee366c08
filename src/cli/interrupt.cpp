#include "cli/interrupt.h"

#include <semaphore.h>

#include <csignal>
#include <thread>

namespace otherwords {
namespace {

sem_t interrupted;  // Posting to it is one of the few things that a signal handler may do.

}  // namespace

std::stop_token stop_on_interrupt() {
  std::stop_source source;
  sem_init(&interrupted, 0, 0);
  std::thread([source]() mutable {
    while (sem_wait(&interrupted) != 0) {
    }
    source.request_stop();
  }).detach();

  struct sigaction action{};
  action.sa_handler = [](int) { sem_post(&interrupted); };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return source.get_token();
}

}  // namespace otherwords
