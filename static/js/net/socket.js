import { io } from "../../vendor/socket.io-client/socket.io.esm.min.js";

/** Open the page's Socket.IO connection, which keeps retrying for as long as the page is open. */
export function connect({ autoConnect = true } = {}) {
  return io({
    autoConnect,
    forceNew: true,
    // Polling is for networks and certificates under which websockets are refused.
    transports: ["websocket", "polling"],
    tryAllTransports: true,
    reconnectionDelay: 250,
    reconnectionDelayMax: 2000,
  });
}
