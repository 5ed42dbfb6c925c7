// Real event logs, and large ones made from their lines.

import type { Locator, Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { root } from "./site";

export const logs = `${root}/tests/event-logs`;
export const plainLog = gunzipSync(readFileSync(`${logs}/lost-executors.gz`)).toString();

export function picker(page: Page, label: string): Locator {
  return page.locator("label", { hasText: label }).locator("input");
}

export async function drop(page: Page, name: string, contents: string | Buffer): Promise<void> {
  const send = ([name, base64]: string[]): void => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    document.querySelector("main")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  };
  await page.evaluate(send, [name, Buffer.from(contents).toString("base64")]);
}

export function commandLine(folder: string, ...call: string[]): string {
  return execFileSync(`${root}/target/debug/rddscope`, call, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** The real log's first job, which has two stages, over and over on 8 executors. A task takes 4 kB. */
export function largeLog(jobs: number, tasksPerStage: number): string {
  const lines = plainLog.split("\n");
  const first = (event: string): string => lines.find((line) => line.includes(`"SparkListener${event}"`)) ?? "";
  const set = (line: string, fields: Record<string, number | string>): string =>
    Object.entries(fields).reduce((text, [key, value]) => text.replaceAll(new RegExp(`"${key}":("\\d+"|\\d+)`, "g"), `"${key}":${JSON.stringify(value)}`), line);
  const [taskStart, taskEnd] = [first("TaskStart"), first("TaskEnd")];
  const out = [first("LogStart"), first("ApplicationStart")];
  for (let id = 0; id < 8; id++) out.push(set(first("ExecutorAdded"), { "Executor ID": String(id) }));
  let [time, task] = [1798241120000, 0];
  for (let job = 0; job < jobs; job++) {
    const ofJob = (line: string): string =>
      set(line, { "Job ID": job, "Number of Tasks": tasksPerStage, "Number of Partitions": tasksPerStage, "Submission Time": time, "Completion Time": time })
        .replaceAll(/("Stage ID":|"Parent IDs":\[(?=\d\],"Details))(\d)/g, (_, key: string, id: string) => key + (2 * job + Number(id)))
        .replaceAll(/("RDD ID":|"Parent IDs":\[(?=\d\],"Storage))(\d)/g, (_, key: string, id: string) => key + (3 * job + Number(id)));
    out.push(ofJob(first("JobStart")));
    for (const stage of [0, 1]) {
      const ofStage = (event: string): string => ofJob(lines.filter((line) => line.includes(`"SparkListener${event}"`))[stage]);
      out.push(ofStage("StageSubmitted"));
      for (let wave = 0; wave < tasksPerStage; wave += 8, time += 100) {
        const tasks = Array.from({ length: Math.min(8, tasksPerStage - wave) }, (_, at) => ({
          ...{ "Stage ID": 2 * job + stage, "Task ID": task++, Index: wave + at, "Partition ID": wave + at },
          ...{ "Executor ID": String(at), "Launch Time": time, "Finish Time": time + 90 + at },
        }));
        for (const line of [taskStart, stage === 0 ? taskEnd : taskEnd.replace("ShuffleMapTask", "ResultTask")]) {
          out.push(...tasks.map((fields) => set(line, fields)));
        }
      }
      out.push(ofStage("StageCompleted"));
    }
    out.push(ofJob(first("JobEnd")));
  }
  return [...out, set(first("ApplicationEnd"), { Timestamp: time }), ""].join("\n");
}
