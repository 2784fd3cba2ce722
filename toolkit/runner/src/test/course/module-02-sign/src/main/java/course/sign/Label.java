package course.sign;

public class Label {
  public String text(String name) {
    return name;
  }
}
