// Plays the first legal move.
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify({ move: JSON.parse(line).legal?.[0] })));
