#include "viewer/server/server.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <httplib.h>

#include <atomic>
#include <thread>

#include "support/failure.hpp"
#include "support/files.hpp"
#include "support/projects.hpp"
#include "viewer/sessions.hpp"

namespace sectorkit::viewer::server_test {
namespace {

using testing::HasSubstr;

class Serving : public testing::Test {
 protected:
  ~Serving() override {
    goes_on = false;
    thread.join();
  }

  int status_of(const std::string& path, const httplib::Headers& headers = {}) {
    return client.Get(path, headers)->status;
  }

  test::ScratchFolder folder;
  Session session{test::reader_of({test::project_file("samples/maze.wad").string()}),
                  folder.path("maze.json")};
  Server server{session};
  std::string origin = server.url().substr(0, server.url().find('/', sizeof "http://"));
  std::string port = origin.substr(origin.rfind(':') + 1);
  std::string root = server.url().substr(origin.size());
  httplib::Client client{origin};
  std::atomic<bool> goes_on = true;
  std::thread thread{[this] { server.serve([this] { return goes_on.load(); }); }};
};

TEST_F(Serving, GivesThePageAndItsDataOnTheLoopbackAddress) {
  EXPECT_EQ(origin, "http://127.0.0.1:" + port);
  const httplib::Result page = client.Get(root);
  EXPECT_THAT(page->body, HasSubstr("<title>sectorkit</title>"));
  EXPECT_THAT(page->get_header_value("Content-Security-Policy"), HasSubstr("default-src 'self'"));
  EXPECT_EQ(page->get_header_value("Referrer-Policy"), "no-referrer");
  EXPECT_EQ(client.Get(root + "main.js")->get_header_value("Content-Type"), "text/javascript");
  EXPECT_THAT(client.Get(root + "data/index")->body, HasSubstr("MAP01"));
  EXPECT_EQ(status_of(root + "data/7/map"), 400);
  EXPECT_EQ(status_of(root + "../CMakeLists.txt"), 404);
}

TEST(Server, GivesTheFirstMapBeforeItServes) {
  Session session{test::reader_of({test::project_file("samples/maze.wad").string()})};
  const Server server(session);
  const std::size_t root = server.url().find('/', sizeof "http://");
  httplib::Client client(server.url().substr(0, root));
  for (const std::string path : {"index", "edition/1/0/map"}) {
    EXPECT_EQ(client.Get(server.url().substr(root) + "data/" + path)->body,
              session.answer(path).text());
  }
}

TEST_F(Serving, HoldsNoConnectionForASlowAnswer) {
  const std::string nodes = root + "data/0/nodes";
  EXPECT_EQ(status_of(nodes), 202);
  while (status_of(nodes) == 202) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  EXPECT_THAT(client.Get(nodes)->body, HasSubstr("subsectors"));
}

TEST_F(Serving, NeedsTheToken) {
  std::string wrong = root;
  wrong[wrong.size() - 2] ^= 1;
  for (const std::string& prefix : {std::string("/"), wrong, root.substr(0, root.size() - 1)}) {
    EXPECT_EQ(status_of(prefix), 403) << prefix;
    EXPECT_EQ(status_of(prefix + "data/index"), 403) << prefix;
  }
  EXPECT_EQ(client.Post(wrong + "data/0/regions/save", "", "text/plain")->status, 403);
  EXPECT_FALSE(std::filesystem::exists(folder.path("maze.json")));
  EXPECT_EQ(client.Post(root + "data/0/regions/save", "", "text/plain")->status, 200);
  EXPECT_TRUE(std::filesystem::exists(folder.path("maze.json")));
}

TEST_F(Serving, NeedsItsOwnNameInTheHostHeader) {
  EXPECT_EQ(status_of(root, {{"Host", "localhost:" + port}}), 200);
  for (const std::string& host :
       {"other.invalid:" + port, "localhost.invalid:" + port, std::string("127.0.0.1")}) {
    EXPECT_EQ(status_of(root, {{"Host", host}}), 403) << host;
  }
}

TEST_F(Serving, SharesNeitherItsPortNorItsToken) {
  EXPECT_THAT(test::failure_of([&] { return Server(session, std::stoi(port)).url(); }),
              HasSubstr("is taken"));
  EXPECT_THAT(Server(session).url(), testing::Not(HasSubstr(root)));
}

TEST_F(Serving, GivesTheWholeAnswerAndNoMoreWhateverRangeIsAsked) {
  for (const std::string& path : {std::string("/"), root, root + "data/index"}) {
    const httplib::Result whole = client.Get(path);
    for (const char* range : {"bytes=0-199999", "bytes=199999-", "bytes=-199999", "bytes=0-1,9-"}) {
      const httplib::Result part = client.Get(path, {{"Range", range}});
      ASSERT_TRUE(part) << path << range;
      EXPECT_EQ(part->status, whole->status) << path << range;
      EXPECT_EQ(part->body, whole->body) << path << range;
    }
  }
}

TEST_F(Serving, TakesNoRequestPastItsLimitsHoweverThatIsSent) {
  const std::string save = root + "data/0/regions/save";
  const std::string large(5 << 20, ' ');
  const auto in_chunks = [&](std::size_t, httplib::DataSink& sink) {
    if (!sink.write(large.data(), large.size())) return false;
    sink.done();
    return true;
  };
  // The server may hang up before the client has sent it all.
  const auto is_refused = [](const httplib::Result& result) {
    return !result || result->status >= 400;
  };
  EXPECT_TRUE(is_refused(client.Post(save, large, "text/plain")));
  EXPECT_TRUE(is_refused(client.Post(save, in_chunks, "text/plain")));
  EXPECT_TRUE(is_refused(client.Post(save, {{"Padding", large + "."}}, "", "text/plain")));
  EXPECT_FALSE(std::filesystem::exists(folder.path("maze.json")));
  EXPECT_EQ(status_of(root), 200);
}

TEST(Server, CanBeStartedAgainOnItsPortAtOnce) {
  Session session{test::reader_of({test::project_file("samples/maze.wad").string()})};
  int port = 0;
  for (int start = 0; start < 3; ++start) {
    // The client outlives the server, whose end of the connection therefore lingers.
    std::optional<httplib::Client> client;
    const Server server(session, port);
    const std::string url = server.url();
    port = std::stoi(url.substr(url.rfind(':') + 1));
    client.emplace("127.0.0.1", port).set_keep_alive(true);
    EXPECT_EQ(client->Get(url.substr(url.find('/', sizeof "http://")))->status, 200);
  }
}

}  // namespace
}  // namespace sectorkit::viewer::server_test
