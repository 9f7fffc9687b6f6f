/** @import { Channel } from './engine.js' */

/**
 * Connects to the `cairnway serve` that served this page.
 * @param {string} token
 * @returns {Promise<Channel | null>} Null if the server wants another token.
 */
export async function openSocket(token) {
  const address = new URL('v1/socket', location.href);
  address.protocol = address.protocol.replace('http', 'ws');
  if (token) {
    address.search = `token=${encodeURIComponent(token)}`;
  }
  const socket = new WebSocket(address);
  const isOpen = await new Promise((resolve) => {
    socket.onopen = () => resolve(true);
    socket.onerror = () => resolve(false);
  });
  if (!isOpen) {
    return explainRefusal(token);
  }
  return {
    isServer: true,
    send: (text) => socket.send(text),
    listen(receive, close) {
      socket.onmessage = (event) => receive(event.data);
      socket.onclose = ({ reason }) =>
        close(
          `The connection to the server has closed${reason ? `: ${reason}` : ''}. Trying again.`,
        );
    },
  };
}

/**
 * A browser does not tell a page why a WebSocket was refused, so this asks over HTTP.
 * @param {string} token
 */
async function explainRefusal(token) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch('v1/maps', token ? { headers } : {});
  if (response.status === 401) {
    return null;
  }
  const { message } = await response.json();
  throw new Error(message ?? 'The server refused a WebSocket.');
}
