// The objects of a map that stand for workers, items, stockpiles and jobs.
#pragma once

#include "map_reader.hpp"
#include "tiled_layers.hpp"

namespace throng::io::tiled {

class CommandCollector {
public:
    CommandCollector(const MapFiles& files, MapContents& contents)
        : files_(files), contents_(contents) {}

    /// Takes the object if it is a command, and otherwise notes whether it looks meant for one.
    bool take(const Object& object, const Layer& layer, const Projection& projection);
    /// Turns references to objects into their names, once all have been taken.
    void finish();

private:
    void place(MapObject& command, const Element& element, const Shape& shape);
    void warn_if_meant(const Element& element, const Layer& layer);
    void warn_of_keys_on(const Layer& layer);
    void resolve(ObjectProperty& property, const std::string& key, Location here);

    const MapFiles& files_;
    MapContents& contents_;
    std::map<std::int64_t, std::size_t> by_id_;
    std::set<std::string, std::less<>> doubted_;
    const Layer* checked_layer_ = nullptr;
    Allowance shape_work_{std::int64_t{1} << 28U, "tiles under its stockpiles"};
    Allowance rows_{std::int64_t{1} << 20U, "rows in stockpiles that are not rectangles"};
};

}  // namespace throng::io::tiled
