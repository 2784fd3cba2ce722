package lockstep.io;

import java.nio.file.Path;

/** The version number that every stored file has under the key {@code format}. */
public final class FormatVersion {
  /** The version that this release writes, and the highest that it reads. */
  public static final int CURRENT = 1;

  private FormatVersion() {}

  /**
   * Validates the version that was read from {@code file}.
   *
   * @throws LockstepException if {@code format} is greater than {@link #CURRENT}
   */
  public static void requireSupported(int format, Path file) {
    if (format > CURRENT) {
      throw new LockstepException(
          "%s was written by a later release of Lockstep. It has format %d; this release reads %d."
              .formatted(file, format, CURRENT));
    }
  }
}
