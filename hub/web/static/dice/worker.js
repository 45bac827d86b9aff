// The physics, off the page's thread. Its first message says that it is ready; each later one answers a request.
import { physicsLoaded, simulate } from "./physics.js";

onmessage = ({ data: { shapes, tray, seed }, ports: [reply] }) => reply.postMessage(simulate(shapes, tray, seed));
physicsLoaded
  .then(() => {
    simulate(["d20", "d6"], { x: 6, z: 3 }, 1); // the first throw is the slowest, so let it be one that nobody waits for
    postMessage("ready");
  })
  .catch(reportError); // which the page hears as the worker's error
