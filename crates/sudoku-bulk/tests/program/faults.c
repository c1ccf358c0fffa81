/* Preloaded into the program by faults.rs, to spoil its file operations.
 *
 * FAULT_AT=N     the Nth operation fails, or with FAULT_ERRNO=0 is the program's last
 * FAULT_IN=NAME  every operation of this name fails
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
/* The header declares this with another list of parameters. */
#define open64 declared_open64
#include <fcntl.h>
#undef open64
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>

static int fails(const char *operation) {
    static _Atomic int count;
    const char *at = getenv("FAULT_AT"), *in = getenv("FAULT_IN");
    if (at ? ++count != atoi(at) : strcmp(in, operation) != 0) return 0;
    errno = atoi(getenv("FAULT_ERRNO"));
    if (errno == 0) raise(SIGKILL);
    return 1;
}

static int is_folder(int fd) {
    struct stat found;
    return fstat(fd, &found) == 0 && S_ISDIR(found.st_mode);
}

static int is_direct(int fd) {
    return fcntl(fd, F_GETFL) & O_DIRECT;
}

#define WRAP(result, name, parameters, arguments, is_spoiled) \
    result name parameters { \
        result(*real) parameters = dlsym(RTLD_NEXT, #name); \
        return (is_spoiled) ? -1 : real arguments; \
    }

/* The tests' own files have relative paths, and descriptors after the standard ones. */
WRAP(int, open64, (const char *path, int flags, int mode), (path, flags, mode), path[0] != '/' && fails("open"))
WRAP(ssize_t, write, (int fd, const void *bytes, size_t size), (fd, bytes, size), fd > 2 && fails(is_direct(fd) ? "direct write" : "write"))
WRAP(int, ftruncate64, (int fd, off64_t size), (fd, size), fails("truncate"))
WRAP(int, fsync, (int fd), (fd), fails(is_folder(fd) ? "sync folder" : "sync"))
WRAP(int, flock, (int fd, int how), (fd, how), fails("lock"))
WRAP(int, rename, (const char *from, const char *to), (from, to), fails("rename"))
WRAP(int, unlink, (const char *path), (path), fails("unlink"))
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), fails("mkdir"))
