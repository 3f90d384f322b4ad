// Renders cases.json with liquidjs and prints the file again, with each "want" as liquidjs has it.
// Usage: TZ=UTC NODE_PATH=FOLDER/node_modules node liquidjs.js < cases.json
const { Liquid } = require("liquidjs");
const { values, cases } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const rows = cases.map(({ template }) => JSON.stringify({ template, want: new Liquid().parseAndRenderSync(template, { ...values }) }));
console.log(`{"values": ${JSON.stringify(values)},\n"cases": [\n${rows.join(",\n")}\n]}`);
