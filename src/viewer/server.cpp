#include "viewer/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <map>
#include <random>

#include "base/error.hpp"
#include "viewer/page_files.hpp"

namespace sectorkit::viewer {
namespace {

using namespace std::literals;

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t max_request_size = std::size_t{4} << 20;

std::string new_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// Takes as long wherever the first difference is.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

/// Through a provider, as httplib would otherwise compress it, which only costs time here.
void reply(httplib::Response& response, int status, const Blob& body,
           std::string_view type = "text/plain; charset=utf-8") {
  response.status = status;
  if (body.empty()) return;
  response.set_content_provider(
      body.size(), std::string(type),
      [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return sink.write(body.text().data() + offset, length);
      });
}

Blob message(std::string_view text) { return Blob::own(std::string(text)); }

/// Hands work from the threads that hold connections to the one that serves.
class Jobs {
 public:
  /// Waits for the result. Throws what `work` throws, or std::future_error once this is closed.
  Blob run(std::function<Blob()> work) {
    std::future<Blob> result;
    {
      std::packaged_task<Blob()> job(std::move(work));
      result = job.get_future();
      const std::scoped_lock lock(mutex_);
      if (!is_closed_) waiting_.push_back(std::move(job));
    }
    arrived_.notify_one();
    return result.get();
  }

  void do_next(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait_for(lock, patience, [&] { return !waiting_.empty(); })) return;
    std::packaged_task<Blob()> job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job();
  }

  void close() {
    const std::scoped_lock lock(mutex_);
    is_closed_ = true;
    waiting_.clear();
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::packaged_task<Blob()>> waiting_;
  bool is_closed_ = false;
};

}  // namespace

struct Server::State {
  explicit State(Session& its_session) : session(its_session) {
    for (const std::string& path : {"index"s, fmt::format("{}/map", session.index().first)}) {
      first_answers.emplace(path, session.answer(path));
    }
  }

  [[nodiscard]] std::optional<Blob> ready_for(std::string_view path) const {
    const auto found = first_answers.find(path);
    if (has_served || found == first_answers.end()) return std::nullopt;
    return found->second;
  }

  [[nodiscard]] bool admits(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    return (host == fmt::format("{}:{}", loopback, port) ||
            host == fmt::format("localhost:{}", port)) &&
           starts_with_secret(request.path, root);
  }

  void handle(const httplib::Request& request, httplib::Response& response) {
    constexpr std::string_view data = "data/";
    const std::string_view path = std::string_view(request.path).substr(root.size());
    if (path.starts_with(data)) return answer(request, path.substr(data.size()), response);
    const PageFile* const file = find_page_file(path.empty() ? "index.html" : path);
    if (file == nullptr) return reply(response, 404, message("The page has no such file."));
    reply(response, 200, message(file->text), file->media_type());
  }

  void answer(const httplib::Request& request, std::string_view path, httplib::Response& response) {
    try {
      const std::optional<Blob> ready = request.method == "POST" ? std::nullopt : ready_for(path);
      const Blob body = ready ? *ready : jobs.run([&] {
        return request.method == "POST" ? session.change(path, request.body) : session.answer(path);
      });
      reply(response, 200, body, "application/octet-stream");
    } catch (const InputError& error) {
      reply(response, 400, message(error.what()));
    } catch (const std::exception& error) {
      reply(response, 500, message(error.what()));
    }
  }

  Session& session;
  /// Lets the page draw the map while the session is still warming up. They are right until
  /// something has been served, which may be an edit.
  std::map<std::string, Blob, std::less<>> first_answers;
  std::atomic<bool> has_served = false;
  std::string root = "/" + new_token() + "/";
  int port = 0;
  Jobs jobs;
  httplib::Server http;
  std::future<bool> listener;
};

Server::Server(Session& session, int port) : state_(std::make_unique<State>(session)) {
  using enum httplib::Server::HandlerResponse;
  State& state = *state_;
  httplib::Server& http = state.http;
  http.set_pre_routing_handler(
      [&state](const httplib::Request& request, httplib::Response& response) {
        if (state.admits(request)) return Unhandled;
        reply(response, 403, message("Open the address that sectorkit view printed."));
        return Handled;
      });
  const httplib::Server::Handler handle = [&state](const auto& request, auto& response) {
    state.handle(request, response);
  };
  http.Get(".*", handle).Post(".*", handle);
  http.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src data:; frame-ancestors 'none'; base-uri 'none'"},
       {"Referrer-Policy", "no-referrer"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  // An idle connection holds a thread, and delays the end.
  http.set_keep_alive_max_count(1).set_keep_alive_timeout(1);
  http.set_tcp_nodelay(true).set_payload_max_length(max_request_size);
  // The default would let a second program share the port.
  http.set_socket_options([](socket_t) {});

  state.port = port == 0                           ? http.bind_to_any_port(loopback)
               : http.bind_to_port(loopback, port) ? port
                                                   : -1;
  if (state.port < 0) {
    throw InputError(fmt::format("port {}", port), "is taken or not allowed; choose another");
  }
  state.listener = std::async(std::launch::async, [&http] { return http.listen_after_bind(); });
}

Server::~Server() {
  state_->jobs.close();
  // httplib ignores a stop that comes before its loop has started.
  while (!state_->http.is_running() &&
         state_->listener.wait_for(1ms) != std::future_status::ready) {
  }
  state_->http.stop();
}

std::string Server::url() const {
  return fmt::format("http://{}:{}{}", loopback, state_->port, state_->root);
}

void Server::serve(const std::function<bool()>& goes_on) {
  state_->has_served = true;
  while (goes_on()) state_->jobs.do_next(50ms);
}

}  // namespace sectorkit::viewer
