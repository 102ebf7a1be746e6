// module_test.js FILE uses the C library's ready-made module, as a page would.
const assert = require("node:assert");

require(process.argv[2])().then((throng) => {
  const handle = throng._malloc(4);
  assert.notEqual(throng._throng_grid_create(0, handle), 0);
  console.log(throng.UTF8ToString(throng._throng_last_error()));

  // A throng_grid_options, of which only the size, width and height are not zero.
  const fields = [56, 8, 8, ...Array(11).fill(0)];
  const options = throng._malloc(4 * fields.length);
  fields.forEach((value, index) => throng.setValue(options + 4 * index, value, "i32"));
  assert.equal(throng._throng_grid_create(options, handle), 0);
  assert.equal(throng._throng_destroy(throng.getValue(handle, "*")), 0);
  console.log("done");
});
