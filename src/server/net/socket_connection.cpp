#include "server/net/socket_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <memory>
#include <utility>

#include "server/memory.hpp"
#include "server/net/outbox.hpp"

namespace cairnway::server {
namespace {

namespace websocket = beast::websocket;

constexpr std::size_t message_read_bytes = 64 << 10;
constexpr std::size_t message_write_bytes = 256 << 10;
constexpr std::size_t most_messages_at_once = 4;
constexpr double closing_seconds = 2;

/// All its state, apart from the outbox and the deadlines, belongs to its strand.
class SocketConnection final : public Connection,
                               public Subscriber,
                               public std::enable_shared_from_this<SocketConnection> {
 public:
  SocketConnection(Socket socket, Connections& connections)
      : strand_(socket.get_executor()),
        stream_(std::move(socket)),
        connections_(connections),
        site_(connections.site),
        outbox_(site_.limits().max_backlog_bytes),
        claim_(site_.metrics()) {}

  ~SocketConnection() override {
    finish_with_reserve([this] { site_.forget(*this); });
    connections_.leave(*this);
  }

  void accept(const HttpRequest& request) {
    stream_.read_message_max(site_.limits().max_body_bytes);
    stream_.auto_fragment(false);
    stream_.control_callback([this](websocket::frame_type, beast::string_view) { note_life(); });
    write_deadline_.start(site_.limits().client_timeout);
    connections_.join(*this);
    post([request](SocketConnection& self) {
      self.stream_.async_accept(request, self.then(&SocketConnection::on_accepted));
    });
  }

  void deliver(const std::shared_ptr<const Event>& event) override {
    if (outbox_.add_event(event)) {
      post(&SocketConnection::proceed);
    }
  }

  void hold_events() override { outbox_.hold_events(); }

  void check_deadlines(Clock::time_point now) override {
    if (read_deadline_.has_passed(now) || write_deadline_.has_passed(now)) {
      post(&SocketConnection::on_deadline);
    }
  }

  void wind_down() override { post(&SocketConnection::proceed); }

 private:
  /// Goes on with `next` after any of the stream's operations. Having one type for all of them
  /// keeps Beast's templates few.
  struct Continuation {
    void operator()(ErrorCode error, std::size_t bytes = 0) const {
      if (error) {
        self->drop();
      } else {
        ((*self).*next)(bytes);
      }
    }

    std::shared_ptr<SocketConnection> self;
    void (SocketConnection::*next)(std::size_t bytes);
  };

  asio::executor_binder<Continuation, Strand> then(void (SocketConnection::*next)(std::size_t)) {
    return asio::bind_executor(strand_, Continuation{shared_from_this(), next});
  }

  /// Any thread may call this, even while the connection is being destroyed.
  void post(std::function<void(SocketConnection&)> action) {
    if (auto alive = weak_from_this().lock()) {
      asio::post(strand_, [self = std::move(alive), action = std::move(action)] { action(*self); });
    }
  }

  void on_accepted(std::size_t /*bytes*/) {
    is_open_ = true;
    write_deadline_.clear();
    proceed();
  }

  /// Starts whatever can be started.
  void proceed() {
    if (!is_open_) {
      return;
    }
    if (outbox_.has_overflowed()) {
      drop_as_slow();
      return;
    }
    if (!sending_.message) {
      send_next();
    }
    if (connections_.are_stopping) {
      if (unanswered_ == 0 && !sending_.message) {
        close(websocket::close_code::going_away);
      }
    } else if (!is_reading_ && !awaits_answer_ && unsent_answer_bytes_ == 0) {
      is_reading_ = true;
      note_life();
      read();
    }
  }

  void note_life() {
    if (input_.size() == 0 && is_open_) {
      was_pinged_ = false;
      read_deadline_.start(site_.limits().idle_timeout);
    }
  }

  void read() {
    stream_.async_read_some(input_, message_read_bytes, then(&SocketConnection::on_read));
  }

  void on_read(std::size_t bytes) {
    if (!is_open_) {
      return;
    }
    count_buffers();
    if (stream_.is_message_done()) {
      take_message();
    } else if (site_.is_full() || !make_room_for_input()) {
      close_as_full();
    } else {
      if (bytes > 0 && bytes == input_.size()) {
        read_deadline_.start(site_.limits().client_timeout);
      }
      read_deadline_.count_progress(bytes);
      read();
    }
  }

  /// So that a long message does not take the reserve, or fail inside the stream.
  bool make_room_for_input() {
    const std::size_t needed = input_.size() + message_read_bytes;
    return needed <= input_.capacity() || fits_in_memory([&] {
             input_.reserve(2 * needed);
             return true;
           });
  }

  void take_message() {
    is_reading_ = false;
    read_deadline_.clear();
    awaits_answer_ = true;
    ++unanswered_;
    const auto text = std::make_shared<beast::flat_buffer>(std::exchange(input_, {}));
    unanswered_bytes_ += text->size();
    const std::uint64_t number = ++message_count_;
    Message message{{static_cast<const char*>(text->data().data()), text->size()}, this};
    message.reply_to = [self = shared_from_this(), text, number](const Reply& reply) {
      self->take_reply(number, text->size(), reply);
    };
    message.on_overtakable = [this, number] {
      post([number](SocketConnection& self) { self.stop_waiting_for(number); });
    };
    // Off the strand, so that events go out while it runs.
    asio::post(strand_.get_inner_executor(),
               [&site = site_, message = std::move(message)]() mutable {
                 site.submit(std::move(message));
               });
  }

  /// Any thread may call this.
  void take_reply(std::uint64_t number, std::size_t message_bytes, const Reply& reply) {
    site_.metrics().count_reply(reply.code);
    std::string answer;
    const auto copy = [&] { return !answer.assign(reply.text()).empty(); };
    if (reply.text().size() <= message_write_bytes) {
      copy();
    } else if (!fits_in_memory(copy)) {
      post(&SocketConnection::close_as_full);
      return;
    }
    post([number, message_bytes, answer = std::move(answer)](SocketConnection& self) mutable {
      self.on_answered(number, message_bytes, std::move(answer));
    });
  }

  void stop_waiting_for(std::uint64_t number) {
    if (number == message_count_ && unanswered_ < most_messages_at_once) {
      awaits_answer_ = false;
      proceed();
    }
  }

  void on_answered(std::uint64_t number, std::size_t message_bytes, std::string answer) {
    const bool is_latest = number == message_count_;
    --unanswered_;
    awaits_answer_ = awaits_answer_ && !is_latest;
    unanswered_bytes_ -= message_bytes;
    unsent_answer_bytes_ += answer.size();
    count_buffers();
    outbox_.add_answer(std::move(answer), is_latest);
    proceed();
  }

  void send_next() {
    sending_ = outbox_.take();
    sent_ = 0;
    if (sending_.message) {
      write_deadline_.start(site_.limits().client_timeout);
      send_part();
    } else {
      write_deadline_.clear();
    }
  }

  /// A long message goes in parts, so that its progress shows.
  void send_part() {
    const std::string_view rest = std::string_view(sending_.message->text).substr(sent_);
    const std::string_view part = rest.substr(0, message_write_bytes);
    stream_.async_write_some(part.size() == rest.size(), asio::buffer(part.data(), part.size()),
                             then(&SocketConnection::on_sent));
  }

  void on_sent(std::size_t bytes) {
    sent_ += bytes;
    write_deadline_.count_progress(bytes);
    if (sent_ < sending_.message->text.size()) {
      send_part();
      return;
    }
    unsent_answer_bytes_ -= sending_.is_answer ? sent_ : 0;
    count_buffers();
    sending_ = {};
    proceed();
  }

  void count_buffers() { claim_.resize(input_.size() + unanswered_bytes_ + unsent_answer_bytes_); }

  void on_deadline() {
    const Clock::time_point now = Clock::now();
    const bool is_silent = read_deadline_.has_passed(now);
    if (is_silent && is_open_ && input_.size() == 0 && !was_pinged_ && !is_pinging_) {
      was_pinged_ = true;
      is_pinging_ = true;
      read_deadline_.start(site_.limits().client_timeout);
      stream_.async_ping({}, then(&SocketConnection::on_pinged));
    } else if (is_silent || write_deadline_.has_passed(now)) {
      drop_as_slow();
    }
  }

  void on_pinged(std::size_t /*bytes*/) { is_pinging_ = false; }

  void close(websocket::close_code code) {
    is_open_ = false;
    read_deadline_.start(closing_seconds);
    stream_.async_close(code, then(&SocketConnection::on_closed));
  }

  void close_as_full() {
    if (is_open_) {
      close(websocket::close_code::try_again_later);
    }
  }

  void on_closed(std::size_t /*bytes*/) { drop(); }

  void drop_as_slow() {
    ++site_.metrics().dropped_clients;
    drop();
  }

  /// Ends every operation. The connection goes when they and its running messages have finished.
  void drop() {
    is_open_ = false;
    read_deadline_.clear();
    write_deadline_.clear();
    ErrorCode ignored;
    stream_.next_layer().close(ignored);
  }

  Strand strand_;
  /// Without compression, which would cost more than the searches do.
  websocket::stream<Socket, false> stream_;
  Connections& connections_;
  Site& site_;
  Outbox outbox_;
  BufferClaim claim_;
  bool is_open_ = false;

  beast::flat_buffer input_;
  Deadline read_deadline_;
  bool is_reading_ = false;
  bool was_pinged_ = false;
  bool is_pinging_ = false;

  std::uint64_t message_count_ = 0;
  std::size_t unanswered_ = 0;
  std::size_t unanswered_bytes_ = 0;
  /// Whether the next message must wait for the answer to the latest.
  bool awaits_answer_ = false;

  Outbox::Item sending_;
  std::size_t sent_ = 0;
  std::size_t unsent_answer_bytes_ = 0;
  Deadline write_deadline_;
};

}  // namespace

void serve_websocket(Socket socket, const HttpRequest& request, Connections& connections) {
  std::make_shared<SocketConnection>(std::move(socket), connections)->accept(request);
}

}  // namespace cairnway::server
