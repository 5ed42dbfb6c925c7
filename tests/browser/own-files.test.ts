import { expect } from "@playwright/test";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { drop, picker } from "./event-logs";
import { root, test } from "./site";

const reads = (path: string): string => `val lines = sc.textFile("${path}")
println(s"\${lines.getNumPartitions} partitions: " + lines.collect().mkString("|"))`;

test("a link names the file that it needs, which then stays until it is removed", async ({ learner, page }) => {
  await learner.run(reads("my sales.csv"));
  await expect(page.getByRole("alert")).toContainText("needs the file my sales.csv");
  await expect(learner.log).toContainText("Input path does not exist: file:/my sales.csv");
  await expect(learner.log).toContainText("The files here are data/");

  await drop(page, "my sales.csv", "\ufeffid,<b>\r\n1,é\r\n");
  await expect(learner.log).toContainText("partitions: id,<b>|1,é");
  await page.reload();
  await expect(learner.log).toContainText("partitions: id,<b>|1,é");

  await expect(page.locator("#share")).toContainText("The link carries your data: my sales.csv");

  await learner.press("Files");
  await page.locator("#files summary").click();
  await expect(page.locator("#files pre")).toHaveText("id,<b>\n1,é");
  await learner.press("Remove my sales.csv");
  await expect(learner.log).toContainText("Input path does not exist");
  await page.reload();
  await expect(learner.log).toContainText("Input path does not exist");
});

test("gzip is one partition, and text in UTF-16 gets a warning", async ({ learner, page }) => {
  await learner.run(reads("rows.jsonl.gz"));
  const file = (name: string, buffer: Buffer): { name: string; mimeType: string; buffer: Buffer } => ({ name, mimeType: "text/plain", buffer });
  const files = [file("rows.jsonl.gz", gzipSync('{"a":1}\n{"a":2}\n')), file("wide.txt", Buffer.from("a,b", "utf16le"))];
  await picker(page, "Add data files").setInputFiles(files);
  await expect(learner.log).toContainText('1 partitions: {"a":1}|{"a":2}');
  await expect(page.getByRole("alert")).toContainText("wide.txt is not UTF-8 text");
});

test("a store of version 1 is still read", async ({ learner, page }) => {
  interface Fixture {
    database: string;
    store: string;
    keyPath: string;
    records: { blob: string }[];
  }
  const fixture = JSON.parse(readFileSync(`${root}/tests/fixtures/own-files-1.json`, "utf8")) as Fixture;
  await page.goto(`${learner.site}lessons/course.txt`);
  await page.evaluate(({ database, store, keyPath, records }) => {
    const opening = indexedDB.open(database, 1);
    opening.onupgradeneeded = () => {
      const made = opening.result.createObjectStore(store, { keyPath });
      for (const record of records) made.put({ ...record, blob: new Blob([record.blob]) });
    };
    return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())));
  }, fixture);
  await learner.run(reads("notes.txt,week1/*.csv"));
  await expect(learner.log).toContainText("kept|a,1|b,2");
});

test("the export and the saved output come as zips", async ({ learner, page }) => {
  await learner.run('sc.textFile("mine.txt,data/rdd-harbour.txt").saveAsTextFile("out")');
  await drop(page, "mine.txt", "one line");
  await expect(page.getByRole("alert")).toContainText("The file is added");
  await learner.settle();
  await learner.press("Files");
  expect(await learner.download(/as a zip/)).toMatch(/^PK[^]*out\/_SUCCESS/);
  const names = (await learner.download("Export for Spark")).match(/main-spark\/[\w/.-]+\.(sh|scala|txt|md)/g);
  const expected = ["README.md", "data/rdd-harbour.txt", "main.scala", "mine.txt", "rddscope/launch.scala", "run.sh"];
  expect([...new Set(names)]).toEqual(expected.map((path) => `main-spark/${path}`));
});

test("a data file past the limit is refused", async ({ learner, page }, testInfo) => {
  const path = testInfo.outputPath("large.txt");
  writeFileSync(path, "");
  truncateSync(path, 257 * 2 ** 20);
  await learner.open();
  await picker(page, "Add data files").setInputFiles(path);
  await expect(page.getByRole("alert")).toContainText("the limit for a data file");
});

test("Parquet that a program saves is listed once, previewed, downloaded and added again", async ({ learner, page }) => {
  await learner.run('Seq("é", "b").toDF("word").coalesce(1).write.parquet("out")');
  await learner.press("Files");
  const row = page.locator("#files li", { hasText: ".parquet" });
  await row.locator("summary").click();
  await expect(row.locator("pre")).toContainText(/word: string.*é/s);
  const download = page.waitForEvent("download");
  await row.getByRole("button", { name: /^Download/ }).click();
  const bytes = readFileSync(await (await download).path());

  await learner.run('println(spark.read.parquet("words.parquet").as[String].collect().mkString("read ", "", ""))');
  await drop(page, "words.parquet", bytes);
  await expect(learner.log).toContainText("read éb");
});
