/* Preloaded into the program by faults.rs, to spoil its file operations.
 *
 * FAULT_AT=N     the Nth operation fails, or with FAULT_ERRNO=0 is the program's last
 * FAULT_IN=NAME  every operation of this name fails
 * FAULT_ON_CLOSE=TEXT  the first close of a written file with this in its path fails
 * FAULT_BUCKET=1 files obey the rules of Mountpoint for Amazon S3, on a bucket that can rename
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
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

static int fails(const char *operation) {
    static _Atomic int count;
    const char *at = getenv("FAULT_AT"), *in = getenv("FAULT_IN");
    if (at ? ++count != atoi(at) : !in || strcmp(in, operation) != 0) return 0;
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

static int exists(const char *path) {
    return access(path, F_OK) == 0;
}

/* In a bucket, only a new file takes writes, and only until it is synced or closed with bytes in
 * it. Until then nothing else can be done with it. The owner's execute bit marks that state. */
static int is_uploading(int fd) {
    struct stat found;
    return fstat(fd, &found) == 0 && S_ISREG(found.st_mode) && found.st_mode & S_IXUSR;
}

static int names_upload(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && S_ISREG(found.st_mode) && found.st_mode & S_IXUSR;
}

static void end_upload(int fd) {
    if (getenv("FAULT_BUCKET") && is_uploading(fd)) fchmod(fd, 0644);
}

static int bucket_refuses(int is_against_rules) {
    if (!getenv("FAULT_BUCKET") || !is_against_rules) return 0;
    errno = EPERM;
    return 1;
}

static int is_written(int fd) {
    struct stat found;
    return fstat(fd, &found) == 0 && S_ISREG(found.st_mode) && found.st_size > 0 &&
        (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

static int is_chosen(int fd) {
    static _Atomic int count;
    const char *text = getenv("FAULT_ON_CLOSE");
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return text && readlink(link, path, sizeof path - 1) > 0 && strstr(path, text) && ++count == 1;
}

/* As in the kernel, the descriptor is gone even if this fails. */
int close(int fd) {
    int (*real)(int) = dlsym(RTLD_NEXT, "close");
    if (!is_written(fd)) return real(fd);
    int is_spoiled = is_chosen(fd) || fails("close");
    end_upload(fd);
    int result = real(fd);
    if (is_spoiled) errno = atoi(getenv("FAULT_ERRNO"));
    return is_spoiled ? -1 : result;
}

#define WRAP(result, name, parameters, arguments, is_spoiled) \
    result name parameters { \
        result(*real) parameters = dlsym(RTLD_NEXT, #name); \
        return (is_spoiled) ? -1 : real arguments; \
    }

/* The tests' own files have relative paths, and descriptors after the standard ones. */
WRAP(int, open64, (const char *path, int flags, int mode), (path, flags, getenv("FAULT_BUCKET") ? 0744 : mode),
    path[0] != '/' && (bucket_refuses(names_upload(path)) || fails("open")))
WRAP(ssize_t, read, (int fd, void *bytes, size_t size), (fd, bytes, size), bucket_refuses(is_uploading(fd)))
WRAP(ssize_t, write, (int fd, const void *bytes, size_t size), (fd, bytes, size),
    fd > 2 && (bucket_refuses(!is_uploading(fd) || is_direct(fd)) || fails(is_direct(fd) ? "direct write" : "write")))
WRAP(int, ftruncate64, (int fd, off64_t size), (fd, size), bucket_refuses(!is_uploading(fd)) || fails("truncate"))
WRAP(int, fsync, (int fd), (fd), (end_upload(fd), fails(is_folder(fd) ? "sync folder" : "sync")))
WRAP(int, fdatasync, (int fd), (fd), (end_upload(fd), fails("sync")))
WRAP(int, flock, (int fd, int how), (fd, how), fails("lock"))
WRAP(int, rename, (const char *from, const char *to), (from, to),
    bucket_refuses(names_upload(from)) || fails("rename") || (exists(to) && getenv("FAULT_IN") && fails("replace")))
WRAP(int, unlink, (const char *path), (path), bucket_refuses(names_upload(path)) || fails("unlink"))
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode), fails("mkdir"))
