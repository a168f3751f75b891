import Link from "next/link";
import "./globals.css";

export const metadata = { title: "Fernway", icons: "data:," };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <nav className="nav">
          <strong className="brand">Fernway</strong>
          <Link href="/" className="link">Trails</Link>
          <Link href="/about" className="link">About</Link>
        </nav>
        {children}
      </body>
    </html>
  );
}
