// load.js ENGINE SIDE_MODULE starts the engine with the module loaded first, as Godot's page does.
const [engine, side] = process.argv.slice(2);
require(engine)({ dynamicLibraries: [side], arguments: [side], locateFile: locate });

function locate(name, folder) {
  return name === side ? side : folder + name;
}
