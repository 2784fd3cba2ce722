package course.shop;

public class Prices {
  public int total(Item item) {
    return item.price() * item.count();
  }

  public int discounted(int price) {
    return price >= 100 ? price - 10 : price;
  }
}
