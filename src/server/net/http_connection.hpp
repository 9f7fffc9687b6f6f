#pragma once

#include "server/net/asio.hpp"
#include "server/net/connections.hpp"

namespace cairnway::server {

/// Answers a new connection's requests, one after another, until it closes or becomes a WebSocket.
void serve_http(Socket socket, Connections& connections);

/// Tells a new connection that there is no room for it, and closes it.
void turn_away(Socket socket, Connections& connections);

}  // namespace cairnway::server
