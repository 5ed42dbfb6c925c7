// What the page needs of JavaScript. The Rust side finds it on `globalThis`.

import "./editor";
import "./offline-copy";
