package lockstep.cli;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Set;
import java.util.stream.Stream;

/** A view of the default file system that calls a hook before every file operation. */
final class FaultInjectingFileSystem extends FileSystem {
  /** Throws to make an operation fail. */
  interface OperationHook {
    void beforeOperation(String operation, Path file) throws IOException;
  }

  private final FileSystem delegate = FileSystems.getDefault();
  private final OperationHook hook;
  private final FileSystemProvider provider;

  FaultInjectingFileSystem(OperationHook hook) {
    this.hook = hook;
    provider = new FaultInjectingProvider(this);
  }

  Path wrapPath(Path path) {
    return (Path)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Path.class}, new PathHandler(path));
  }

  /** Calls the hook, and returns the path in the default file system. */
  Path beginOperation(String operation, Path path) throws IOException {
    hook.beforeOperation(operation, (Path) unwrapValue(path));
    return (Path) unwrapValue(path);
  }

  static Object unwrapValue(Object value) {
    return value instanceof Proxy
            && Proxy.getInvocationHandler(value) instanceof PathHandler handler
        ? handler.path
        : value;
  }

  private final class PathHandler implements InvocationHandler {
    private final Path path;

    PathHandler(Path path) {
      this.path = path;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      switch (method.getName()) {
        case "getFileSystem" -> {
          return FaultInjectingFileSystem.this;
        }
        case "toFile" -> throw new UnsupportedOperationException("java.io.File bypasses the hook.");
        case "toRealPath" -> hook.beforeOperation("resolve", path);
        default -> {}
      }
      try {
        Object result =
            method.invoke(
                path,
                arguments == null
                    ? null
                    : Stream.of(arguments).map(FaultInjectingFileSystem::unwrapValue).toArray());
        return result instanceof Path resultPath ? wrapPath(resultPath) : result;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return wrapPath(delegate.getPath(first, more));
  }

  @Override
  public void close() {}

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return delegate.getSeparator();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return delegate.supportedFileAttributeViews();
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    throw new UnsupportedOperationException();
  }

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    throw new UnsupportedOperationException();
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
