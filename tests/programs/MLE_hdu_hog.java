// Fills its heap.
class Hog {
    public static void main(String[] arguments) {
        for (java.util.List<int[]> kept = new java.util.ArrayList<>();;)
            kept.add(new int[100000]);
    }
}
