// The children that use the graphics driver. A build without GLSL has those of absent.c.
#pragma once

// The worker for a shader. After worker_loop_open's, its arguments are the descriptor of a
// wrapped_shader's text, its es_version, the device, and each --uniform.
int shader_worker_main(int socket, char **arguments);

// Sends a line for each device, or one that says why there is none.
int device_list_main(int socket, char **arguments);
