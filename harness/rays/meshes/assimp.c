#include "harness/rays/meshes/assimp.h"

#include "harness/rays/meshes/assimp_name.h"
#include "harness/rays/meshes/mesh.h"
#include "reports/base/number.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <string.h>

#define LOADED(library, function) (__extension__(typeof(function) *) dlsym(library, #function))

// Returns how many there are. With no `out`, it only counts.
static uint64_t write_triangles(const struct aiScene *scene, FILE *out) {
    uint64_t triangles = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces;
             face++) {
            triangles += face->mNumIndices == 3;
            for (int j = 0; j < 3 && face->mNumIndices == 3 && out != nullptr; j++) {
                struct aiVector3D v = mesh->mVertices[face->mIndices[j]];
                struct point corner = {{(double)v.x, (double)v.y, (double)v.z}};
                fwrite(&corner, sizeof corner, 1, out);
            }
        }
    }
    return triangles;
}

bool assimp_write_corners(const char *path, FILE *out) {
    void *library = dlopen(ASSIMP_LIBRARY, RTLD_LAZY);
    if (library == nullptr) {
        fprintf(out, "reading it needs Assimp: %s", dlerror());
        return false;
    }
    const struct aiScene *scene = LOADED(library, aiImportFile)(
        path,
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices);
    if (scene == nullptr) {
        const char *reason = LOADED(library, aiGetErrorString)();
        fprintf(out, "Assimp cannot read it: %.200s",
                strstr(reason, "bad_alloc") != nullptr ? "it asks for more memory than the limit"
                                                       : reason);
        return false;
    }
    uint64_t triangles = write_triangles(scene, nullptr);
    if (triangles == 0) {
        fputs("it has no triangles", out);
    } else if (triangles > MAX_TRIANGLES) {
        fprintf(out, "it has %s triangles, and the limit is %s", count_grouped(triangles).text,
                count_grouped(MAX_TRIANGLES).text);
    } else {
        write_triangles(scene, out);
    }
    return triangles > 0 && triangles <= MAX_TRIANGLES;
}
