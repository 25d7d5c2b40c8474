// The children that use the graphics driver. A build without GLSL has those of absent.c.
#pragma once

// The worker for a shader. Its further arguments are the source's descriptor, the user's path, and
// --device if there is one.
int shader_worker_main(int socket, char **arguments);

// Sends a line for each device, or one that says why there is none.
int device_list_main(int socket, char **arguments);
