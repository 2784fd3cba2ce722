package lockstep.grader.store;

import java.text.Normalizer;
import lockstep.io.Sha256;

/** Maps a student id to a file name that is valid and unique on every file system. */
public final class SafeFileNames {
  private SafeFileNames() {}

  public static String of(String id) {
    if (id.matches("(?!(con|prn|aux|nul|com\\d|lpt\\d)$)[a-z0-9][a-z0-9_-]{0,59}")) {
      return id;
    }
    String letters =
        Normalizer.normalize(id, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceFirst("^-", "");
    return letters.substring(0, Math.min(40, letters.length()))
        + "~"
        + Sha256.hash(id).substring(0, 8);
  }
}
