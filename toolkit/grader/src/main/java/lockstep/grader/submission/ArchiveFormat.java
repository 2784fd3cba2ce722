package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** The format of a submitted file. The content decides, because students rename archives. */
enum ArchiveFormat {
  ZIP,
  TAR,
  COMPRESSED_TAR,
  UNSUPPORTED,
  NONE;

  private static final int SIGNATURE_BYTES = 512;
  private static final Pattern EXTENSION =
      Pattern.compile("(?i)\\.(zip|tar|tgz|tar\\.gz|7z|rar|bz2|xz|zst)$");
  // These are zip files too, but they contain no sources that the student wrote.
  private static final String ZIP_DOCUMENT_REGEX =
      "(?is).*\\.([jw]ar|(doc|xls|ppt)x|od[tspg]|pages|numbers|key|epub)";
  private static final String UNSUPPORTED_SIGNATURE_REGEX =
      "(?s)(7z\\xBC\\xAF|Rar!\\x1A|BZh\\d1AY|\\xFD7zXZ|\\x28\\xB5\\x2F\\xFD).*";

  static boolean hasArchiveName(String fileName) {
    return EXTENSION.matcher(fileName).find();
  }

  static String stripExtension(String fileName) {
    return EXTENSION.matcher(fileName).replaceFirst("");
  }

  /** Returns {@link #ZIP} for a damaged archive, so that opening it reports the damage. */
  static ArchiveFormat of(FileNode file) throws IOException {
    if (file.getName().matches(ZIP_DOCUMENT_REGEX)) {
      return NONE;
    }
    byte[] signature = readSignature(file, false);
    if (ZipArchiveInputStream.matches(signature, signature.length)) {
      return ZIP;
    }
    if (isTar(signature)) {
      return TAR;
    }
    if (GzipCompressorInputStream.matches(signature, signature.length)) {
      return hasArchiveName(file.getName()) || isTar(readSignature(file, true))
          ? COMPRESSED_TAR
          : NONE;
    }
    if (new String(signature, ISO_8859_1).matches(UNSUPPORTED_SIGNATURE_REGEX)
        || file.getName().matches("(?is).*\\.(7z|rar|bz2|xz|zst)")) {
      return UNSUPPORTED;
    }
    if (file.getName().matches("(?is).*\\.tar")) {
      return TAR; // The oldest tar format has no signature.
    }
    return hasArchiveName(file.getName()) ? ZIP : NONE;
  }

  private static boolean isTar(byte[] signature) {
    return TarArchiveInputStream.matches(signature, signature.length);
  }

  private static byte[] readSignature(FileNode file, boolean compressed) throws IOException {
    try (InputStream raw = file.openStream();
        InputStream in = compressed ? new GZIPInputStream(raw) : raw) {
      return in.readNBytes(SIGNATURE_BYTES);
    }
  }
}
