#pragma once

#include "server/net/asio.hpp"
#include "server/net/connections.hpp"

namespace cairnway::server {

/// Accepts a request for a WebSocket, and then answers its messages and sends it events.
void serve_websocket(Socket socket, const HttpRequest& request, Connections& connections);

}  // namespace cairnway::server
