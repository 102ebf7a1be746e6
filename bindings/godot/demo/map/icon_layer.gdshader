// Shows one picture of icons.png for each instance, with a bar for a job that has begun.
shader_type canvas_item;

// The picture for each number in INSTANCE_CUSTOM.x, or -1 for none.
uniform int icons[32];

varying vec2 in_icon;
varying flat float progress;

void vertex() {
	int icon = INSTANCE_CUSTOM.x < 0.0 ? -1 : icons[int(INSTANCE_CUSTOM.x)];
	progress = INSTANCE_CUSTOM.y / 100.0;
	in_icon = VERTEX / 16.0 + 0.5;
	UV = vec2((float(icon) + in_icon.x) * 16.0 * TEXTURE_PIXEL_SIZE.x, in_icon.y);
	VERTEX *= float(icon >= 0);
}

void fragment() {
	if (progress > 0.0 && in_icon.y > 0.875) {
		COLOR = in_icon.x < progress ? vec4(1.0, 0.82, 0.36, 1.0) : vec4(0.2, 0.13, 0.17, 1.0);
	}
}
