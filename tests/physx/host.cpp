// A PhysX scene behind C functions. Its sweep asks what Unity's CapsuleWorld asks, in float: first
// the deepest overlap, then the nearest hit among the shapes that it does not start in.
#include <PxPhysicsAPI.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

using namespace physx;

namespace {

constexpr PxU32 MOST_HITS = 256;
// The share of its radius that the character loses for each try at a cast.
constexpr float THINNER[] = {0, 0.005f, 0.02f};
// Times a coordinate, each part of this is enough to change a float.
const PxVec3 ASKEW(0.7e-7f, 1.0e-7f, 1.6e-7f);
// Heights are stored as 16-bit integers of this unit.
constexpr float HEIGHT_UNIT = 1.0f / 2048;

struct Abort : PxErrorCallback {
    void reportError(PxErrorCode::Enum, const char *message, const char *file, int line) override {
        std::fprintf(stderr, "%s:%d: %s\n", file, line, message);
        std::abort();
    }
};

// The scene is only queried, so no task ever needs a thread.
struct Inline : PxCpuDispatcher {
    void submitTask(PxBaseTask &task) override { task.run(), task.release(); }
    uint32_t getWorkerCount() const override { return 0; }
};

PxFilterFlags no_pairs(PxFilterObjectAttributes, PxFilterData, PxFilterObjectAttributes,
                       PxFilterData, PxPairFlags &, const void *, PxU32) {
    return PxFilterFlag::eKILL;
}

struct Sdk {
    PxDefaultAllocator allocator;
    Abort errors;
    Inline dispatcher;
    PxFoundation *foundation = PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors);
    PxPhysics *physics = PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
    PxMaterial *material = physics->createMaterial(0.5f, 0.5f, 0);
};

Sdk &sdk() {
    static Sdk *one = new Sdk;
    return *one;
}

// PhysX's capsules lie along X.
const PxQuat UPRIGHT(PxHalfPi, PxVec3(0, 0, 1));
const PxQueryFilterData EVERY_STATIC(PxQueryFlag::eSTATIC | PxQueryFlag::eNO_BLOCK);

}  // namespace

struct Hit {
    float fraction, depth;
    PxVec3 normal, point;
    uint32_t collider;
};

struct Scene {
    PxScene *scene;
    std::vector<PxRigidStatic *> actors;
    // The character, and its pose when its bottom is at the origin.
    PxGeometryHolder shapes[3];
    PxTransform standing;
    PxControllerManager *controllers;
    PxController *controller;
    // Kept from one query to the next, as CapsuleWorld's are.
    mutable PxOverlapHit overlaps[MOST_HITS];
    mutable PxSweepHit hits[MOST_HITS];

    uint32_t add(const PxGeometry &geometry, const PxTransform &pose, const PxQuat &turn) {
        PxRigidStatic *actor = sdk().physics->createRigidStatic(pose);
        PxShape *part = sdk().physics->createShape(geometry, *sdk().material, true);
        part->setLocalPose(PxTransform(turn));
        actor->attachShape(*part);
        part->release();
        actors.push_back(actor);
        actor->userData = reinterpret_cast<void *>(actors.size());
        scene->addActor(*actor);
        return static_cast<uint32_t>(actors.size());
    }

    static uint32_t id(const PxRigidActor *actor) {
        return static_cast<uint32_t>(reinterpret_cast<size_t>(actor->userData));
    }
};

extern "C" {

Scene *physx_new() {
    PxSceneDesc description{PxTolerancesScale()};
    description.cpuDispatcher = &sdk().dispatcher;
    description.filterShader = no_pairs;
    return new Scene{sdk().physics->createScene(description), {}, {}, {}, nullptr, nullptr, {}, {}};
}

void physx_free(Scene *scene) {
    if (scene->controllers) scene->controllers->release();
    for (PxRigidStatic *actor : scene->actors) actor->release();
    scene->scene->release();
    delete scene;
}

void physx_set_character(Scene *scene, bool is_box, float radius, float height) {
    for (int i = 0; i < 3; i++) {
        float loss = THINNER[i] * radius;
        if (is_box) {
            scene->shapes[i] = PxBoxGeometry(PxVec3(radius, height / 2, radius) - PxVec3(loss));
        } else {
            scene->shapes[i] = PxCapsuleGeometry(radius - loss, height / 2 - radius);
        }
    }
    scene->standing = PxTransform(PxVec3(0, height / 2, 0), is_box ? PxQuat(PxIdentity) : UPRIGHT);
}

uint32_t physx_add_box(Scene *scene, const PxVec3 *half, const PxTransform *pose) {
    return scene->add(PxBoxGeometry(*half), *pose, PxIdentity);
}

uint32_t physx_add_capsule(Scene *scene, float radius, float half, const PxTransform *pose) {
    if (half == 0) return scene->add(PxSphereGeometry(radius), *pose, PxIdentity);
    return scene->add(PxCapsuleGeometry(radius, half), *pose, UPRIGHT);
}

uint32_t physx_add_mesh(Scene *scene, const PxVec3 *points, uint32_t point_count,
                        const uint32_t *triangles, uint32_t triangle_count, const PxTransform *pose) {
    PxTriangleMeshDesc description;
    description.points.data = points, description.points.count = point_count;
    description.points.stride = sizeof(PxVec3);
    description.triangles.data = triangles, description.triangles.count = triangle_count;
    description.triangles.stride = 3 * sizeof(uint32_t);
    PxTriangleMesh *mesh = PxCreateTriangleMesh(PxCookingParams(PxTolerancesScale()), description,
                                                sdk().physics->getPhysicsInsertionCallback());
    uint32_t id = scene->add(PxTriangleMeshGeometry(mesh), *pose, PxIdentity);
    mesh->release();
    return id;
}

// `heights` is in rows along Z, one for each step along X.
uint32_t physx_add_terrain(Scene *scene, const float *heights, uint32_t rows, uint32_t columns,
                           float cell, const PxTransform *pose) {
    std::vector<PxHeightFieldSample> samples(rows * columns);
    for (size_t i = 0; i < samples.size(); i++) {
        samples[i].height = static_cast<PxI16>(std::lround(heights[i] / HEIGHT_UNIT));
    }
    PxHeightFieldDesc description;
    description.nbRows = rows, description.nbColumns = columns;
    description.samples.data = samples.data();
    description.samples.stride = sizeof(PxHeightFieldSample);
    PxHeightField *field = PxCreateHeightField(description, sdk().physics->getPhysicsInsertionCallback());
    PxHeightFieldGeometry geometry(field, PxMeshGeometryFlags(), HEIGHT_UNIT, cell, cell);
    uint32_t id = scene->add(geometry, *pose, PxIdentity);
    field->release();
    return id;
}

void physx_move(Scene *scene, uint32_t id, const PxTransform *pose) {
    scene->actors.at(id - 1)->setGlobalPose(*pose);
}

// `skip` is a collider to leave out, or 0.
bool physx_overlap(const Scene *scene, const PxTransform *bottom, uint32_t skip, Hit *hit) {
    PxTransform pose = *bottom * scene->standing;
    PxOverlapBuffer found(scene->overlaps, MOST_HITS);
    scene->scene->overlap(scene->shapes[0].any(), pose, found, EVERY_STATIC);
    *hit = Hit{0, 0, PxVec3(0), PxVec3(0), 0};
    for (PxU32 i = 0; i < found.nbTouches; i++) {
        const PxOverlapHit &other = found.touches[i];
        PxTransform other_pose = other.actor->getGlobalPose() * other.shape->getLocalPose();
        PxVec3 normal;
        float depth;
        if (Scene::id(other.actor) != skip &&
            PxGeometryQuery::computePenetration(normal, depth, scene->shapes[0].any(), pose,
                                                other.shape->getGeometry(), other_pose) &&
            depth > hit->depth) {
            *hit = Hit{0, depth, normal, PxVec3(0), Scene::id(other.actor)};
        }
    }
    return hit->depth > 0;
}

bool physx_cast(const Scene *scene, const PxTransform *bottom, const PxVec3 *direction, float length,
                uint32_t skip, Hit *hit) {
    const PxSweepHit *first = nullptr;
    // A distance of 0 says only that the shapes touch. A thinner shape gets a true answer.
    // PhysX also says so of a capsule whose axis is in the plane of a triangle, until it is moved.
    for (const PxGeometryHolder &shape : scene->shapes) {
        PxTransform pose = *bottom * scene->standing;
        if (&shape != scene->shapes) pose.p += ASKEW * PxMax(pose.p.abs().maxElement(), 100.0f);
        PxSweepBuffer found(scene->hits, MOST_HITS);
        scene->scene->sweep(shape.any(), pose, *direction, length, found,
                            PxHitFlag::ePOSITION | PxHitFlag::eNORMAL, EVERY_STATIC);
        bool touches = false;
        first = nullptr;
        for (PxU32 i = 0; i < found.nbTouches; i++) {
            const PxSweepHit &other = found.touches[i];
            if (Scene::id(other.actor) == skip) continue;
            touches |= other.distance <= 0;
            if (other.distance > 0 && (!first || other.distance < first->distance)) first = &other;
        }
        if (!touches) break;
    }
    if (!first) return false;
    *hit = Hit{PxMin(first->distance / length, 1.0f), 0, first->normal, first->position,
               Scene::id(first->actor)};
    return true;
}

// PhysX's own character controller, with the character's shape and a runner's default limits.
void physx_add_controller(Scene *scene, const PxVec3 *feet) {
    PxCapsuleControllerDesc capsule;
    PxBoxControllerDesc box;
    PxControllerDesc *description = &box;
    if (scene->shapes[0].getType() == PxGeometryType::eBOX) {
        PxVec3 half = scene->shapes[0].box().halfExtents;
        box.halfSideExtent = half.x, box.halfHeight = half.y, box.halfForwardExtent = half.z;
    } else {
        capsule.radius = scene->shapes[0].capsule().radius;
        capsule.height = 2 * scene->shapes[0].capsule().halfHeight;
        // Otherwise it rides up ledges of its step height plus its radius.
        capsule.climbingMode = PxCapsuleClimbingMode::eCONSTRAINED;
        description = &capsule;
    }
    description->material = sdk().material;
    description->stepOffset = 0.3f;
    description->contactOffset = 0.01f;
    description->slopeLimit = PxCos(PxPi / 4);
    scene->controllers = PxCreateControllerManager(*scene->scene);
    scene->controller = scene->controllers->createController(*description);
    scene->controller->setFootPosition(PxExtendedVec3(feet->x, feet->y, feet->z));
}

// Gives whether it is on the ground.
bool physx_move_controller(Scene *scene, const PxVec3 *motion, float dt, PxVec3 *feet) {
    PxControllerCollisionFlags flags = scene->controller->move(*motion, 1e-5f, dt, PxControllerFilters());
    *feet = toVec3(scene->controller->getFootPosition());
    return flags.isSet(PxControllerCollisionFlag::eCOLLISION_DOWN);
}
}
