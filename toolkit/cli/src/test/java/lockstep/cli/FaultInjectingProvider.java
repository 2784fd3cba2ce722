package lockstep.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;

/** The file operations of a {@link FaultInjectingFileSystem}. */
final class FaultInjectingProvider extends FileSystemProvider {
  private final FileSystemProvider delegate = FileSystems.getDefault().provider();
  private final FaultInjectingFileSystem fileSystem;

  FaultInjectingProvider(FaultInjectingFileSystem fileSystem) {
    this.fileSystem = fileSystem;
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (options.contains(StandardOpenOption.WRITE)) {
      // A fault between these two operations leaves an empty file, as a full disk does.
      delegate.newByteChannel(fileSystem.beginOperation("create", path), options).close();
      return delegate.newByteChannel(fileSystem.beginOperation("write", path), options);
    }
    return delegate.newByteChannel(fileSystem.beginOperation("read", path), options);
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return delegate.newFileChannel(fileSystem.beginOperation("open", path), options);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path directory, DirectoryStream.Filter<? super Path> filter) throws IOException {
    DirectoryStream<Path> entries =
        delegate.newDirectoryStream(fileSystem.beginOperation("list", directory), filter);
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return StreamSupport.stream(entries.spliterator(), false)
            .map(fileSystem::wrapPath)
            .iterator();
      }

      @Override
      public void close() throws IOException {
        entries.close();
      }
    };
  }

  @Override
  public void createDirectory(Path directory, FileAttribute<?>... attributes) throws IOException {
    delegate.createDirectory(fileSystem.beginOperation("mkdir", directory), attributes);
  }

  @Override
  public void delete(Path path) throws IOException {
    delegate.delete(fileSystem.beginOperation("delete", path));
  }

  @Override
  public void move(Path source, Path target, CopyOption... options) throws IOException {
    delegate.move(
        (Path) FaultInjectingFileSystem.unwrapValue(source),
        fileSystem.beginOperation("move", target),
        options);
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    delegate.checkAccess(fileSystem.beginOperation("access", path), modes);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return delegate.readAttributes(fileSystem.beginOperation("stat", path), type, options);
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return delegate.getFileAttributeView(
        (Path) FaultInjectingFileSystem.unwrapValue(path), type, options);
  }

  @Override
  public String getScheme() {
    return "faults";
  }

  @Override
  public void copy(Path source, Path target, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isSameFile(Path first, Path second) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isHidden(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }
}
