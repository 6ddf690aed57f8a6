namespace UnityEngine
{
    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public sealed class Texture2D : Object
    {
        public static Texture2D whiteTexture { get; } = new Texture2D();
        public int width => 4;
        public int height => 4;
    }

    public sealed class Sprite : Object
    {
        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new Sprite();
    }

    public sealed class SpriteRenderer : Component
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
    }
}
