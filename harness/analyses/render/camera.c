#include "harness/analyses/render/camera.h"

#include "harness/rays/normals.h"
#include "reference/exact_form.h"
#include "reference/exact_solve.h"
#include "reports/base/fail.h"

// The spread of a view from close by: 60 degrees.
constexpr double WIDE_SPREAD = 0.57735;
// Beyond this, the shape would fill such a view.
constexpr double CLOSE_SINE = 0.75;

// Every lane holds the same.
struct view {
    vec forward, right, up;
};

static void put_vector(double to[3], vec v) {
    to[0] = v.x[0];
    to[1] = v.y[0];
    to[2] = v.z[0];
}

// Upright, with y up; or with z up, if it looks nearly along y.
static struct view view_along(vec direction) {
    vec forward = vec_unit_of_any(direction);
    bool is_steep = fabs(forward.y[0]) > 0.95;
    vec up = vec_unit_across(vec_of((const double[3]){0, !is_steep, is_steep}), forward);
    return (struct view){forward, vec_cross(forward, up), up};
}

// Ways 0 to 3 are up, right, down and left.
static struct view turned(struct view view, int way, double angle) {
    struct turn turn = {lanes_of(cos(angle)), lanes_of(way < 2 ? sin(angle) : -sin(angle))};
    vec *side = way % 2 == 0 ? &view.up : &view.right;
    vec forward = vec_turn(turn, view.forward, *side);
    *side = vec_turn((struct turn){turn.cos, -turn.sin}, *side, view.forward);
    view.forward = forward;
    return view;
}

static bool sees_shape(struct exact_pool *pool, const struct ray_case *scene, struct view view) {
    struct ray_case one = *scene;
    one.precision = PRECISION_F64;
    put_vector(&one.value[COLUMN_D], view.forward);
    struct crossings roots = exact_solve(pool, &one);
    return roots.t[0] > 0 || roots.t[1] > 0;
}

// Turns the view to a nearby place where the shape ends, if there is one.
static struct view onto_silhouette(struct exact_pool *pool, const struct ray_case *scene,
                                   struct view view, double spread) {
    constexpr int ANGLES = 256;
    constexpr int HALVINGS = 64;
    bool at_start = sees_shape(pool, scene, view);
    double least = fmax(spread, 0x1p-60) / 64;
    for (int step = 0; step < 4 * ANGLES; step++) {
        int way = step % 4;
        double near = 0;
        double far = least * pow(M_PI / least, (double)(step - way) / (4 * ANGLES - 4));
        if (sees_shape(pool, scene, turned(view, way, far)) == at_start) {
            continue;
        }
        for (int i = 0; i < HALVINGS; i++) {
            double middle = 0.5 * (near + far);
            *(sees_shape(pool, scene, turned(view, way, middle)) == at_start ? &near : &far) =
                middle;
        }
        return turned(view, way, near);
    }
    return view;
}

static vec normal_at_eye(const struct ray_case *scene) {
    struct cases cases = {};
    cases_append(&cases, scene, 1);
    struct vectors normal = {};
    vec_store(normal.axis[0], vec_of(&scene->value[COLUMN_O]));
    normals_find_generic(&cases, &normal);
    return vec_of((const double[3]){normal.axis[0][0], normal.axis[1][0], normal.axis[2][0]});
}

static vec eye_to_centre(const struct ray_case *scene, struct bounds bounds) {
    return vec_sub(vec_of(bounds.centre), vec_of(&scene->value[COLUMN_O]));
}

// Of half the angle that the bounds fill; over 1 from within them.
static double sine_of_bounds(const struct ray_case *scene, struct bounds bounds) {
    vec toward = eye_to_centre(scene, bounds);
    return bounds.radius / hypot(hypot(toward.x[0], toward.y[0]), toward.z[0]);
}

// Whether the eye is in or on the shape, sees it edge on, or is too close to frame a bounded one.
static bool has_no_view(struct exact_pool *pool, const struct ray_case *scene,
                        struct bounds bounds) {
    int side = exact_sign(exact_form(pool, scene).k);
    bool is_flat = shape_is_flat(scene->shape);
    return shape_is_bounded(scene->shape)
               ? sine_of_bounds(scene, bounds) > CLOSE_SINE || (is_flat && side == 0)
               : side == 0 || (side < 0 && !is_flat);
}

// The eye is at the world's origin, unless it has no view from there. Then it stands back, a
// little above and to one side.
static void place_eye(struct exact_pool *pool, struct ray_case *scene, struct bounds bounds) {
    if (!has_no_view(pool, scene, bounds)) {
        return;
    }
    vec back = vec_of((const double[3]){1.5, 1.25, 3.5});
    vec normal = normal_at_eye(scene);
    if (shape_is_bounded(scene->shape) && shape_is_flat(scene->shape) && !isnan(normal.x[0])) {
        // So that it is never seen edge on.
        back = vec_step(back, lanes_times_sign(lanes_of(1.5), vec_dot(back, normal)), normal);
    }
    vec eye = vec_step(vec_of(bounds.centre), lanes_of(bounds.radius), back);
    put_vector(&scene->value[COLUMN_O], vec_round(scene->precision, eye));
}

static struct bounds needed_bounds(const struct ray_case *scene) {
    struct bounds bounds = shape_bounds(scene->shape, &scene->value[COLUMN_SHAPE]);
    if (!(bounds.radius > 0 && isfinite(bounds.radius))) {
        fail(STATUS_BAD_INPUT, "the shape has no size that a camera can frame; "
                               "render can still show it, given o=, d= and --fov");
    }
    return bounds;
}

// Straight at the surface from an eye close to it, or along z from a centre. If that passes by a
// bounded shape, toward its middle.
static vec downward(struct exact_pool *pool, const struct ray_case *scene, vec to_centre) {
    bool is_under = scene->shape->kind != KIND_SOLID && exact_sign(exact_form(pool, scene).k) < 0;
    vec down = vec_scale(lanes_of(is_under ? 1 : -1), normal_at_eye(scene));
    down = isnan(down.x[0]) ? vec_of((const double[3]){0, 0, 1}) : down;
    bool passes_by = shape_is_bounded(scene->shape) && !sees_shape(pool, scene, view_along(down));
    return passes_by && vec_largest(to_centre)[0] > 0 ? to_centre : down;
}

struct framing {
    vec direction;
    double spread;
    bool is_close; // so that the shape would fill the picture
};

static struct framing frame_shape(struct exact_pool *pool, struct ray_case *scene, bool has_eye) {
    struct bounds bounds = needed_bounds(scene);
    if (!has_eye) {
        place_eye(pool, scene, bounds);
    }
    vec toward = eye_to_centre(scene, bounds);
    double sine = sine_of_bounds(scene, bounds);
    if (!(sine > 0)) {
        fail(STATUS_BAD_INPUT, "the eye would be too far away for %s; give an o= nearer the shape",
             precision_name(scene->precision));
    }
    if (sine > CLOSE_SINE) {
        return (struct framing){downward(pool, scene, toward), WIDE_SPREAD, true};
    }
    return (struct framing){toward, 1.25 * sine / sqrt(1 - sine * sine), false};
}

struct camera camera_frame(const struct ray_case *scene, struct lens lens) {
    struct camera camera = {.scene = *scene};
    bool has_eye = lens.has_eye;
    bool has_direction = lens.has_direction;
    struct exact_pool *pool = exact_pool_new();
    struct framing framing = has_eye && has_direction && lens.degrees != 0
                                 ? (struct framing){}
                                 : frame_shape(pool, &camera.scene, has_eye);
    camera.spread = lens.degrees != 0 ? tan(lens.degrees * M_PI / 360) : framing.spread;
    struct view view =
        view_along(has_direction ? vec_of(&scene->value[COLUMN_D]) : framing.direction);
    if (!has_direction && (framing.is_close || lens.zoom != 0)) {
        view = onto_silhouette(pool, &camera.scene, view, framing.spread);
    }
    exact_pool_free(pool);
    camera.spread /= lens.zoom != 0 ? lens.zoom : 1;
    put_vector(camera.forward, view.forward);
    put_vector(camera.right, view.right);
    put_vector(camera.up, view.up);
    return camera;
}
