#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "sectorkit/blob.hpp"

namespace sectorkit::viewer {

struct HttpRequest {
  bool is_post = false;
  bool has_own_host = false;  ///< Whether the Host header names this server.
  std::string path;           ///< As it was sent, without the query.
  std::string body;
};

struct HttpReply {
  int status = 200;
  Blob body;
  std::string_view media_type = "text/plain; charset=utf-8";
};

/// HTTP on the loopback address, on a thread of its own. It takes GET and POST within a size limit,
/// and always replies with a whole body.
class HttpServer {
 public:
  /// To be called at most once, from any thread, while the server lives.
  using Respond = std::function<void(HttpReply)>;
  /// Runs on the server's thread, so it must not wait.
  using Handler = std::function<void(HttpRequest, Respond)>;

  /// Listens from now on; on any free port if `port` is 0. Throws InputError if it is taken.
  HttpServer(int port, Handler handler);
  ~HttpServer();

  /// As in "127.0.0.1:8080".
  [[nodiscard]] std::string host() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sectorkit::viewer
