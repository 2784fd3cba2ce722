package lockstep.course.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import lockstep.io.Sha256;

/** Computes file digests that ignore line endings, because git and editors convert them. */
public final class ContentDigest {
  /** The digest of a file that does not exist. */
  public static final String ABSENT = "absent";

  private ContentDigest() {}

  public static String computeDigest(Path file) throws IOException {
    return readNormalized(file).map(Sha256::hash).orElse(ABSENT);
  }

  public static String computeDigest(byte[] content) {
    return Sha256.hash(normalizeLineEndings(content));
  }

  /** Returns the content with LF line endings, or empty if {@code file} does not exist. */
  public static Optional<byte[]> readNormalized(Path file) throws IOException {
    try {
      return Optional.of(normalizeLineEndings(Files.readAllBytes(file)));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  private static byte[] normalizeLineEndings(byte[] content) {
    return new String(content, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1);
  }
}
