package lockstep.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes to a temporary file and renames it, so that readers never see a partial file, even if the
 * process is killed. Missing parent directories are created.
 */
public final class AtomicFileWriter {
  /** Writes the content of a file to a stream. */
  @FunctionalInterface
  public interface ContentWriter {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Creates a file at a given path. */
  @FunctionalInterface
  interface FileCreator {
    void createFile(Path file) throws IOException;
  }

  private AtomicFileWriter() {}

  public static void write(Path file, byte[] bytes) throws IOException {
    write(file, out -> out.write(bytes));
  }

  /** If {@code content} throws, an existing {@code file} is left unchanged. */
  public static void write(Path file, ContentWriter content) throws IOException {
    replaceFile(
        file,
        temporaryFile -> {
          try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(temporaryFile))) {
            content.writeTo(out);
          }
        });
  }

  static void replaceFile(Path file, FileCreator creator) throws IOException {
    String writerId = ProcessHandle.current().pid() + "-" + Thread.currentThread().threadId();
    Path temporaryFile = file.resolveSibling("." + writerId + ".partial");
    Files.createDirectories(temporaryFile.toAbsolutePath().getParent());
    try {
      creator.createFile(temporaryFile);
      Files.move(temporaryFile, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporaryFile);
    }
  }
}
