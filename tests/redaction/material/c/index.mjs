import { buildSet } from "../build.mjs";
import carriers from "./carriers.mjs";
import code from "./code.mjs";
import commands from "./commands.mjs";
import config from "./config.mjs";
import prose from "./prose.mjs";
import web from "./web.mjs";

export { default as ordinary } from "./ordinary.mjs";

export default buildSet("c", { ...commands, ...config, ...code, ...web, ...prose }, carriers);
