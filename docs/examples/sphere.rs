// A Rust function behind the symbol that rayulp looks for. docs/other-languages.md builds it.

fn dot(u: [f32; 3], v: [f32; 3]) -> f32 {
    u[0] * v[0] + u[1] * v[1] + u[2] * v[2]
}

fn roots(o: [f32; 3], d: [f32; 3], [x, y, z, r]: [f32; 4]) -> [f32; 2] {
    let f = [o[0] - x, o[1] - y, o[2] - z];
    let (a, h) = (dot(d, d), dot(f, d));
    let s = (h * h - a * (dot(f, f) - r * r)).sqrt();
    [(-h - s) / a, (-h + s) / a]
}

#[unsafe(no_mangle)]
pub extern "C" fn rayulp_sphere_f32(
    o: &[f32; 3],
    d: &[f32; 3],
    shape: &[f32; 4],
    t_min: f32,
    t_max: f32,
    t: &mut f32,
) -> i32 {
    let nearest = roots(*o, *d, *shape).into_iter().find(|&root| t_min < root && root < t_max);
    *t = nearest.unwrap_or(t_max);
    nearest.is_some().into()
}
