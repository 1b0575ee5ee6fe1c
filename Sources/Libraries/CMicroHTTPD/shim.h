#include <microhttpd.h>
#include <stddef.h>

// MHD_start_daemon is variadic. The certificate and key are PEM text, or both null for plain HTTP.
static inline struct MHD_Daemon *bolt_start_daemon(int listening, unsigned connections, unsigned idleSeconds,
                                                   const char *certificate, const char *key,
                                                   MHD_AccessHandlerCallback handler,
                                                   MHD_RequestCompletedCallback completed,
                                                   MHD_NotifyConnectionCallback tracker, void *context) {
  // Room for the longest message in a URL, with every byte escaped.
  size_t headBytes = 128 * 1024;
  unsigned flags = MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL | MHD_USE_ITC;
  return MHD_start_daemon(
      flags | (key ? MHD_USE_TLS : 0), 0, NULL, NULL, handler, context, MHD_OPTION_LISTEN_SOCKET, listening,
      MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds, MHD_OPTION_NOTIFY_COMPLETED,
      completed, NULL, MHD_OPTION_NOTIFY_CONNECTION, tracker, context, MHD_OPTION_CONNECTION_MEMORY_LIMIT, headBytes,
      key ? MHD_OPTION_HTTPS_MEM_KEY : MHD_OPTION_END, key, MHD_OPTION_HTTPS_MEM_CERT, certificate, MHD_OPTION_END);
}

// MHD_get_connection_info is variadic too.
static inline int bolt_socket_of(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
