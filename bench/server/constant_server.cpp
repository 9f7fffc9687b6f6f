// bench_server THREADS: answers every request on a free loopback port with a constant, and prints
// its address. It has no timeouts, limits or locks, and each thread has a loop of its own.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <deque>
#include <iostream>
#include <memory>
#include <string>
#include <thread>
#include <utility>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;
using boost::system::error_code;

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(Socket socket) : socket_(std::move(socket)) {
    socket_.set_option(asio::ip::tcp::no_delay(true));
    response_.set(http::field::content_type, "application/json");
    response_.prepare_payload();
  }

  void read() {
    request_ = {};
    http::async_read(socket_, buffer_, request_,
                     [self = shared_from_this()](error_code error, std::size_t /*bytes*/) {
                       if (!error) {
                         self->write();
                       }
                     });
  }

 private:
  void write() {
    http::async_write(socket_, response_,
                      [self = shared_from_this()](error_code error, std::size_t /*bytes*/) {
                        if (!error) {
                          self->read();
                        }
                      });
  }

  Socket socket_;
  boost::beast::flat_buffer buffer_;
  http::request<http::string_body> request_;
  http::response<http::string_body> response_{http::status::ok, 11, R"({"status":"ok"})"};
};

}  // namespace

int main(int count, char** words) {
  std::deque<asio::io_context> loops;
  for (int threads = count > 1 ? std::stoi(words[1]) : 1; threads > 0; --threads) {
    std::thread([&loop = loops.emplace_back(1)] {
      const auto keep_running = asio::make_work_guard(loop);
      loop.run();
    }).detach();
  }
  asio::ip::tcp::acceptor acceptor(loops.front(), {asio::ip::address_v4::loopback(), 0});
  std::cout << "http://" << acceptor.local_endpoint() << '\n' << std::flush;
  for (std::size_t accepted = 0;; ++accepted) {
    Socket socket(loops[accepted % loops.size()]);
    acceptor.accept(socket);
    std::make_shared<Connection>(std::move(socket))->read();
  }
}
