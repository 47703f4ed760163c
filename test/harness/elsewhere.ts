import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** Puts the scripted model behind a host that counts as outside, and answers with that host. */
export async function moveElsewhere(model, settings) {
  const elsewhere = createServer((socket) => {
    const onward = connect(new URL(model.baseUrl).port, "127.0.0.1").on("error", () => {});
    socket
      .on("error", () => {})
      .pipe(onward)
      .pipe(socket);
  });
  await once(elsewhere.listen(0, "127.0.0.2"), "listening");
  onTestFinished(() => void elsewhere.close());
  const host = `127.0.0.2:${elsewhere.address().port}`;
  settings.models.baseUrl = `http://${host}/v1`;
  return host;
}
