#include "viewer/server/server.hpp"

#include <fmt/core.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <random>

#include "sectorkit/error.hpp"
#include "viewer/server/http.hpp"
#include "viewer/server/page_files.hpp"

namespace sectorkit::viewer {
namespace {

using namespace std::literals;

constexpr std::string_view answer_type = "application/octet-stream";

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

Blob message(std::string_view text) { return Blob::own(std::string(text)); }

/// Hands work from the thread that holds the connections to the one that serves.
class Jobs {
 public:
  void add(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(job));
    arrived_.notify_one();
  }

  void do_next(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait_for(lock, patience, [&] { return !waiting_.empty(); })) return;
    const std::function<void()> job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    job();
  }

 private:
  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::function<void()>> waiting_;
};

}  // namespace

struct Server::State {
  State(Session& its_session, int port) : session(its_session) {
    const Index index = session.index();
    const ListedLevel& first = index.levels[index.first];
    for (const std::string& path :
         {"index"s, fmt::format("edition/{}/{}/map", first.edition, first.number)}) {
      first_answers.emplace(path, session.answer(path));
    }
    http.emplace(port, std::bind_front(&State::handle, this));
  }

  void handle(HttpRequest request, const HttpServer::Respond& respond) {
    constexpr std::string_view data = "data/";
    if (!request.has_own_host || !starts_with_secret(request.path, root)) {
      return respond({403, message("Open the address that sectorkit view printed.")});
    }
    request.path.erase(0, root.size());
    if (!request.path.starts_with(data)) return respond(page_file(request.path));
    request.path.erase(0, data.size());
    const auto ready = first_answers.find(request.path);
    if (!request.is_post && !has_served && ready != first_answers.end()) {
      return respond({200, ready->second, answer_type});
    }
    jobs.add([this, respond, asked = std::move(request)] { respond(answer(asked)); });
  }

  static HttpReply page_file(std::string_view path) {
    const PageFile* const file = find_page_file(path.empty() ? "index.html" : path);
    if (file == nullptr) return {404, message("The page has no such file.")};
    return {200, message(file->text), file->media_type()};
  }

  HttpReply answer(const HttpRequest& request) {
    try {
      const std::optional<Blob> given = request.is_post ? session.change(request.path, request.body)
                                                        : session.try_answer(request.path);
      // A browser has six connections for all its tabs, so none may wait for a slow answer.
      if (!given) return {202, message("Ask again.")};
      return {200, *given, answer_type};
    } catch (const Outdated& error) {
      return {409, message(error.what())};
    } catch (const InputError& error) {
      return {400, message(error.what())};
    } catch (const std::exception& error) {
      return {500, message(error.what())};
    }
  }

  Session& session;
  /// Lets the page draw the map while the session is still warming up. They are right until
  /// something has been served, which may be an edit.
  std::map<std::string, Blob> first_answers;
  std::atomic<bool> has_served = false;
  std::string root = "/" + new_token() + "/";
  Jobs jobs;
  std::optional<HttpServer> http;  ///< Last, as its thread uses the others.
};

Server::Server(Session& session, int port) : state_(std::make_unique<State>(session, port)) {}

Server::~Server() = default;

std::string Server::url() const { return "http://" + state_->http->host() + state_->root; }

void Server::serve(const std::function<bool()>& goes_on) {
  state_->has_served = true;
  while (goes_on()) state_->jobs.do_next(50ms);
}

}  // namespace sectorkit::viewer
