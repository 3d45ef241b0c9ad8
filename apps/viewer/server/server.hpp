#pragma once

#include <functional>
#include <memory>
#include <string>

#include "viewer/session/session.hpp"

namespace sectorkit::viewer {

/// Serves the page on the loopback address. Every address starts with a random token, so other
/// users of the machine cannot ask; and the Host header must name this server, so a web site
/// cannot reach it under a name of its own.
class Server {
 public:
  /// Listens from now on; on any free port if `port` is 0. Throws InputError if it is taken.
  /// The page and its first map need no call of `serve`. `session` must outlive this.
  explicit Server(Session& session, int port = 0);
  ~Server();

  [[nodiscard]] std::string url() const;

  /// Answers requests until `goes_on`, which is asked at least ten times a second between
  /// answers, returns false. Only the calling thread uses the session.
  void serve(const std::function<bool()>& goes_on);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sectorkit::viewer
