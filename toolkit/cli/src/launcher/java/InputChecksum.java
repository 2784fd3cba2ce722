import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Prints the SHA-1 hash of standard input. lockstep.cmd runs this if certutil is blocked. */
final class InputChecksum {
  private InputChecksum() {}

  public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
    byte[] hash = MessageDigest.getInstance("SHA-1").digest(System.in.readAllBytes());
    System.out.println(HexFormat.of().formatHex(hash));
  }
}
