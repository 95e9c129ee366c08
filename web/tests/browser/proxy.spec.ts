// The page under a path prefix, as JupyterHub and others serve it.
import { expect, test } from "@playwright/test";
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { toTreeFragment } from "../../src/tree/address";
import { defaultTreeRequest } from "../../src/tree/request";
import { exported } from "./export-page";
import { tinyModel } from "./fixtures";
import { serve } from "./program";
import { picture } from "./study-page";
import { finished, run, saved, tokens } from "./tree-page";

const [prefix, token] = ["/user/me/proxy/7341/", "a-token-for-this-test"];

for (const keepsHost of [true, false]) {
  test(`the page works behind a proxy that ${keepsHost ? "keeps" : "replaces"} the Host`, async ({ page }, info) => {
    const server = await serve(info.outputPath("home"), "0", { OTHERWORDS_TOKEN: token });
    const strays: string[] = [];
    const proxy = createServer((asked, reply) => {
      const { url = "", method } = asked;
      if (!url.startsWith(prefix))
        return void (strays.push(`${url} ${asked.headers.cookie ?? "no cookie"}`) && reply.end());
      const headers = keepsHost ? asked.headers : { ...asked.headers, host: new URL(server.url).host };
      const onward = request(server.url + url.slice(prefix.length), { method, headers }, (answer) =>
        answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers)),
      );
      asked.pipe(onward.on("error", () => reply.destroy()));
    }).listen(0, "127.0.0.1");
    await once(proxy, "listening");
    const origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    try {
      expect((await page.request.get(origin + prefix)).status()).toBe(403);
      const faults: string[] = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      await page.goto(`${origin}${prefix}?otherwords_token=${token}`);
      expect(page.url()).not.toContain(token);
      await page.goto(
        origin + prefix + toTreeFragment({ ...defaultTreeRequest(), prompt: ["We saw"], model: [tinyModel] }),
      );
      await run(page);
      await saved(page);
      await page.reload();
      await finished(page);
      await expect(tokens(page).first()).toBeVisible();
      expect((await exported(page, "SVG")).content.toString()).toContain("font/woff2");
      // An example of Samples needs the other files: a recording, and the layout's worker.
      await page.goto(`${origin}${prefix}#samples`);
      await page.getByRole("button", { name: /haiku/i }).first().click();
      await expect(picture(page).getByRole("option").first()).toBeVisible();
      expect([...faults, ...strays]).toEqual([]);

      await page.request.get(`${origin}/user/another/`);
      expect(strays).toEqual(["/user/another/ no cookie"]);
    } finally {
      proxy.closeAllConnections();
      proxy.close();
      await server.stop();
    }
  });
}
