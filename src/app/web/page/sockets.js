// WebSockets to a relay. C++ polls them, and net/web/dial.cpp holds the rules.

/** @type {(WebSocket & { packets?: Uint8Array[], ending?: number })[]} */
const sockets = [];
const maxWaitingPackets = 8192;

/** @type {import("./bridge.js").Functions} */
export const socketFunctions = {
  /** Returns its number, counted from 1, or 0 if the browser refuses. */
  openSocket(plainUrl, secureUrl, maxBytes) {
    try {
      /** @type {(typeof sockets)[0]} */
      const socket = new WebSocket(location.protocol === "https:" ? secureUrl : plainUrl);
      const packets = (socket.packets = /** @type {Uint8Array[]} */ ([]));
      socket.binaryType = "arraybuffer";
      socket.onclose = ({ code }) => (socket.ending = code);
      socket.onmessage = ({ data }) => {
        if (!(data.byteLength <= maxBytes) || packets.push(new Uint8Array(data)) > maxWaitingPackets) socket.close();
        dispatchEvent(new Event("packet"));
      };
      return sockets.push(socket);
    } catch {
      return 0;
    }
  },
  sendPacket(number, bytes) {
    if (sockets[number - 1].readyState === WebSocket.OPEN) sockets[number - 1].send(bytes);
  },
  /** Returns 0 and a packet, or else the code that it was closed with, or nothing. */
  takePacket(number) {
    const { packets, ending } = sockets[number - 1];
    const packet = packets?.shift();
    return packet ? [0, packet] : ending;
  },
  closeSocket(number) {
    sockets[number - 1].close();
    delete sockets[number - 1];
  },
};
