// Runs the nginx block of docs/relay.md.

#include <gmock/gmock.h>

#include "relay/linux/fixture.hpp"
#include "sim/rollback/relay.hpp"

namespace gesso::test {
namespace {

class BehindNginx : public RealRelay {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(RealRelay::SetUp());
    const Outcome certified =
        runToEnd({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj",
                  "/CN=relay.example.org", "-keyout", "privkey.pem", "-out", "fullchain.pem"},
                 folder_.path());
    ASSERT_EQ(certified.status, 0) << certified.errors;

    std::string config = "daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off;\n";
    for (const std::string kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"}) {
      config += kind + "_temp_path temp;\n";
    }
    folder_.write("nginx.conf", config + blockOfTheDocs() + "}\n");
    const std::string program = std::filesystem::exists("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
    nginx_.emplace(Arguments{program, "-p", folder_.path(), "-c", "nginx.conf", "-e", "stderr"});
    ASSERT_TRUE(eventually([&] { return folder_.names().contains("nginx.pid") || !nginx_->errors().empty(); }));
    ASSERT_EQ(nginx_->errors(), "");
  }

  /// OpenSSL's client does the TLS, and checks the certificate.
  std::unique_ptr<WebSocket> bySecureWebSocket(const std::string& path, const std::string& headers = "") {
    int ends[2];
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), 0);
    fcntl(ends[1], F_SETFD, 0);
    const std::string end = std::to_string(ends[1]);
    const std::string command = "exec openssl s_client -quiet -connect 127.0.0.1:" + std::to_string(securePort_) +
                                " -CAfile fullchain.pem -verify_return_error <&" + end + " >&" + end;
    clients_.emplace_back(Arguments{"bash", "-c", command}, folder_.path());
    close(ends[1]);
    return std::make_unique<WebSocket>(ends[0], path, headers);
  }

  std::string ownPath() const { return "/gesso/" + std::to_string(port); }

 private:
  static int freePort() {
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
    close(probe);
    return ntohs(address.sin_port);
  }

  /// With this test's ports and certificate.
  std::string blockOfTheDocs() const {
    std::ostringstream page;
    page << std::ifstream(GESSO_RELAY_PAGE).rdbuf();
    std::string block = page.str().substr(page.str().find("```nginx\n") + 9);
    block.resize(block.find("```"));
    const auto replace = [&](const std::string& from, const std::string& to) {
      EXPECT_THAT(block, testing::HasSubstr(from));
      for (std::size_t at = 0; (at = block.find(from, at)) != std::string::npos; at += to.size()) {
        block.replace(at, from.size(), to);
      }
    };
    replace("7457", std::to_string(port));
    replace("listen 443", "listen 127.0.0.1:" + std::to_string(securePort_));
    replace("/etc/letsencrypt/live/relay.example.org", folder_.path());
    return block;
  }

  TempFolder folder_;
  int securePort_ = freePort();
  std::optional<Program> nginx_;
  std::list<Program> clients_;
};

TEST_F(BehindNginx, ASecurePageSharesARoomWithADesktop) {
  Guest& desktop = enter(byUdp());
  Guest& page = enter(bySecureWebSocket(ownPath()), desktop.visit.secret());
  ASSERT_TRUE(page.visit.welcomed()) << page.visit.failure();
  page.visit.say(Bytes{1, 2, 3});
  desktop.visit.sendParcel(1, Bytes(200'000, 4));
  ASSERT_TRUE(runUntil([&] { return page.news.size() >= 2 && !desktop.news.empty(); }));
  EXPECT_EQ(desktop.heard(rollback::RoomNews::Kind::Said, 1), std::vector<Bytes>{Bytes({1, 2, 3})});
  EXPECT_TRUE(page.heard(rollback::RoomNews::Kind::Parcel, 0) == std::vector<Bytes>{Bytes(200'000, 4)});
}

TEST_F(BehindNginx, NoPathReachesAnotherPort) {
  const Program other({GESSO_TOOL, "relay", "--port", "0"});
  ASSERT_TRUE(other.prints("\n"));
  const std::string number = std::to_string(std::stoi(other.output().substr(other.output().rfind(':') + 1)));
  for (const std::string& path : {"/gesso/" + number, ownPath() + "/../" + number, ownPath() + "0", std::string("/")}) {
    EXPECT_EQ(enter(bySecureWebSocket(path)).visit.failure(), "status 404") << path;
  }
}

TEST_F(BehindNginx, APageCannotChooseItsOwnAddress) {
  for (int tries = 0; tries < 3 * rollback::Relay::wrongCodesPerMinute; ++tries) {
    const std::string claim = "X-Forwarded-For: 203.0.113." + std::to_string(tries) + "\r\n";
    if (enter(bySecureWebSocket(ownPath(), claim), 1).visit.refusal().starts_with("too many wrong codes")) return;
  }
  FAIL() << "each guess counted against another address";
}

}  // namespace
}  // namespace gesso::test
