package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import lockstep.io.ZipWriter;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Converts a feedback page to the format that its file name states. Canvas gives an uploaded file
 * the name of the student's attachment, so the feedback on {@code work.zip} must be a zip file.
 */
public final class FeedbackAttachment {
  private static final String PAGE_NAME = "feedback.html";

  /** In order of preference: the plain-text formats lose the layout of timelines. */
  private static final List<String> EXTENSIONS =
      List.of(".html", ".htm", ".zip", ".tar.gz", ".tgz", ".tar", ".txt", ".md", ".java");

  private FeedbackAttachment() {}

  /** Returns the content of the entry {@code uploadPath} in the feedback zip. */
  public static byte[] encode(String uploadPath, byte[] html) throws IOException {
    return switch (findExtension(uploadPath).orElse("")) {
      case ".html", ".htm" -> html;
      case ".zip" -> ZipWriter.toBytes(Map.of(PAGE_NAME, html));
      case ".tar" -> createTar(html, false);
      case ".tar.gz", ".tgz" -> createTar(html, true);
      case ".java" -> convertToText(html).replaceAll("(?m)^", "// ").getBytes(UTF_8);
      default -> convertToText(html).getBytes(UTF_8);
    };
  }

  /** Returns the extension of {@code fileName}, or empty if feedback cannot have that format. */
  static Optional<String> findExtension(String fileName) {
    return fileName.contains(".")
        ? EXTENSIONS.stream().filter(fileName.toLowerCase(Locale.ROOT)::endsWith).findFirst()
        : Optional.of("");
  }

  /** Returns a lower number for the upload path whose format shows the page better. */
  static int getRank(@Nullable String uploadPath) {
    return uploadPath == null
        ? Integer.MAX_VALUE
        : findExtension(uploadPath)
            .filter(EXTENSIONS::contains)
            .map(EXTENSIONS::indexOf)
            .orElse(EXTENSIONS.size());
  }

  private static byte[] createTar(byte[] html, boolean compressed) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(compressed ? new GZIPOutputStream(bytes) : bytes)) {
      TarArchiveEntry entry = new TarArchiveEntry(PAGE_NAME);
      entry.setSize(html.length);
      tar.putArchiveEntry(entry);
      tar.write(html);
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  private static String convertToText(byte[] html) {
    Element body = Jsoup.parse(new String(html, UTF_8)).body();
    for (Element element : body.select("*:not(pre, pre *)")) {
      element.textNodes().forEach(text -> text.text(text.text()));
    }
    body.select("td, th, span").forEach(cell -> cell.appendText(" "));
    body.select("td + td, th + td, th + th").forEach(cell -> cell.prependText("| "));
    body.select("p, div, li, tr, pre, summary, caption, h1, h2, h3, h4")
        .forEach(block -> block.prependText("\n").appendText("\n"));
    return body.wholeText().replaceAll("\\h*\\n(\\h*\\n)*", "\n").strip() + "\n";
  }
}
