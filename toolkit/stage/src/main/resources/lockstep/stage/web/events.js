// A shared worker that holds one event stream for all tabs. A browser opens at most six connections
// to a server, so with one stream for each tab, the sixth tab could send no request.
const ports = new Set();
const latestMessages = new Map();

function publishMessage(topic, value) {
  latestMessages.set(topic, { topic, value });
  ports.forEach((port) => port.postMessage({ topic, value }));
}

const events = new EventSource("/stage/events");
events.onopen = () => publishMessage("online", true);
events.onerror = () => publishMessage("online", false);
events.onmessage = ({ data }) => publishMessage(...data.split(" "));

onconnect = ({ ports: [port] }) => {
  ports.add(port);
  // A tab sends a message only when it closes.
  port.onmessage = () => ports.delete(port);
  latestMessages.forEach((message) => port.postMessage(message));
};
