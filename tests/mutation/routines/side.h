// Takes a root of the side if its height along the axis, times the axis's length, is from 0 to uu.
static void try_side(float root, float height, float rise, float uu, float *span) {
    if (height + root * rise >= 0 && height + root * rise <= uu) {
        widen(root, span);
    }
}
