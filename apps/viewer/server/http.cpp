#include "viewer/server/http.hpp"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/thread.h>
#include <fmt/core.h>

#ifndef _WIN32
#include <netinet/in.h>
#include <netinet/tcp.h>
#endif

#include <csignal>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "sectorkit/error.hpp"

namespace sectorkit::viewer {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int max_headers_size = 64 << 10;
constexpr int max_body_size = 4 << 20;

constexpr const char* safety_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'"},
    {"Referrer-Policy", "no-referrer"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cache-Control", "no-store"}};

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

event_base* new_event_base() {
  static std::once_flag once;
  std::call_once(once, [] {
#ifdef _WIN32
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
    evthread_use_windows_threads();
#else
    std::signal(SIGPIPE, SIG_IGN);  // A browser may leave in the middle of a reply.
    evthread_use_pthreads();
#endif
  });
  event_base* const base = event_base_new();
  if (base == nullptr) throw std::runtime_error("the viewer cannot wait for connections");
  return base;
}

void send_reply(evhttp_request* request, const HttpReply& reply) {
  evkeyvalq* const headers = evhttp_request_get_output_headers(request);
  for (const auto& [name, value] : safety_headers) evhttp_add_header(headers, name, value);
  evhttp_add_header(headers, "Content-Type", std::string(reply.media_type).c_str());
  evbuffer_add(evhttp_request_get_output_buffer(request), reply.body.text().data(),
               reply.body.size());
  evhttp_send_reply(request, reply.status, nullptr, nullptr);
}

}  // namespace

struct HttpServer::State {
  void receive(evhttp_request* raw) {
    const auto text = [](const char* or_null) {
      return std::string(or_null == nullptr ? "" : or_null);
    };
    const std::string host =
        text(evhttp_find_header(evhttp_request_get_input_headers(raw), "Host"));
    evbuffer* const input = evhttp_request_get_input_buffer(raw);
    HttpRequest request{.is_post = evhttp_request_get_command(raw) == EVHTTP_REQ_POST,
                        .has_own_host = host == fmt::format("{}:{}", loopback, port) ||
                                        host == fmt::format("localhost:{}", port),
                        .path = text(evhttp_uri_get_path(evhttp_request_get_evhttp_uri(raw))),
                        .body = std::string(evbuffer_get_length(input), '\0')};
    evbuffer_remove(input, request.body.data(), request.body.size());
    handler(std::move(request), [this, raw](HttpReply reply) {
      post([raw, sent = std::move(reply)] { send_reply(raw, sent); });
    });
  }

  /// Only the server's thread may touch a connection.
  void post(std::function<void()> task) {
    const std::scoped_lock lock(mutex);
    posted.push_back(std::move(task));
    event_active(wake.get(), 0, 0);
  }

  void run_posted() {
    std::unique_lock lock(mutex);
    const std::vector<std::function<void()>> tasks = std::exchange(posted, {});
    lock.unlock();
    for (const std::function<void()>& task : tasks) task();
  }

  Handler handler;
  int port = 0;
  Owned<event_base> base{new_event_base(), event_base_free};
  Owned<evhttp> http{evhttp_new(base.get()), evhttp_free};
  Owned<event> wake{
      event_new(
          base.get(), -1, 0,
          [](evutil_socket_t, short, void* state) { static_cast<State*>(state)->run_posted(); },
          this),
      event_free};
  std::mutex mutex;
  std::vector<std::function<void()>> posted;
  std::thread thread;
};

HttpServer::HttpServer(int port, Handler handler) : state_(std::make_unique<State>()) {
  state_->handler = std::move(handler);
  evhttp* const http = state_->http.get();
  evhttp_set_allowed_methods(http, EVHTTP_REQ_GET | EVHTTP_REQ_POST);
  evhttp_set_max_headers_size(http, max_headers_size);
  evhttp_set_max_body_size(http, max_body_size);
  evhttp_set_gencb(
      http, [](evhttp_request* raw, void* state) { static_cast<State*>(state)->receive(raw); },
      state_.get());

  evhttp_bound_socket* const bound =
      evhttp_bind_socket_with_handle(http, loopback, static_cast<std::uint16_t>(port));
  if (bound == nullptr) {
    throw InputError(fmt::format("port {}", port), "is taken or not allowed; choose another");
  }
  const evutil_socket_t listener = evhttp_bound_socket_get_fd(bound);
  const int on = 1;
  setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
  sockaddr_in address{};
  ev_socklen_t size = sizeof address;
  getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size);
  state_->port = ntohs(address.sin_port);
  state_->thread = std::thread(event_base_dispatch, state_->base.get());
}

HttpServer::~HttpServer() {
  state_->post([base = state_->base.get()] { event_base_loopbreak(base); });
  state_->thread.join();
}

std::string HttpServer::host() const { return fmt::format("{}:{}", loopback, state_->port); }

}  // namespace sectorkit::viewer
