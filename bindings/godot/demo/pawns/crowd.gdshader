// Animates the whole crowd from pawns.png. INSTANCE_CUSTOM has the columns that crowd.gd asks for.
shader_type canvas_item;

// The row of the sheet for each activity: idle, walking, working, using items and downed.
const float ROWS[5] = {0.0, 1.0, 5.0, 6.0, 10.0};
const float CARRYING_ROW = 4.0;
const float FRAME = 32.0;

uniform float step_count;

void vertex() {
	float id = INSTANCE_CUSTOM.x;
	int activity = int(INSTANCE_CUSTOM.y);
	bool carries = activity == 1 && INSTANCE_CUSTOM.w > 0.0;
	float column = mod(id + 7.0, 8.0) * 4.0 + mod(floor(step_count) + floor(id / 8.0), 4.0);
	vec2 frame = vec2(column, carries ? CARRYING_ROW : ROWS[activity]);
	UV = ((frame + 0.5) * FRAME + VERTEX) * TEXTURE_PIXEL_SIZE;
	VERTEX.x *= INSTANCE_CUSTOM.z < 0.0 ? -1.0 : 1.0;
	// A little apart, so that those who share a cell can all be seen.
	VERTEX += vec2(mod(id, 7.0) - 3.0, mod(id, 5.0) - 7.0);
}
