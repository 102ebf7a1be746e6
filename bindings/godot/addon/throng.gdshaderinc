// Reads the custom data that ThrongColony.fill_multimesh writes when it is given no columns.
//
//     #include "res://addons/throng/throng.gdshaderinc"
//     void vertex() { if (throng_worker_id(INSTANCE_CUSTOM) == selected) COLOR = vec4(1.0); }
//
// The Compatibility renderer keeps only 11 bits of each number, so long ones are split there. These
// functions give the whole number in every renderer.

int throng_worker_id(vec4 custom) {
	int high = int(fract(custom.z) * 128.0) + 128 * int(fract(custom.y) * 16.0);
	return int(custom.x) + 2048 * high;
}

// As ThrongColony.COLUMN_KIND.
int throng_worker_profession(vec4 custom) {
	return int(custom.y);
}

// As ThrongColony.COLUMN_STATE.
int throng_worker_state(vec4 custom) {
	return int(custom.z);
}

// The Compatibility renderer gives at most 2048.
int throng_worker_cargo(vec4 custom) {
	return int(custom.w);
}

// An index of ThrongColony.get_item_names().
int throng_item_kind(vec4 custom) {
	return int(custom.x);
}

int throng_item_quantity(vec4 custom) {
	return int(custom.y) + 2048 * (int(custom.z) + 2048 * int(custom.w));
}
